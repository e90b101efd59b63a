// Both ends of carrying a seat to another device.

import { addressOf } from "../data/memory.js";
import { ask } from "../data/server.js";
import { form, heading, openDialog, problem } from "../ui/controls.js";
import { h } from "../ui/dom.js";
import { claimSeat, recoverSeats, seatFrom } from "./seats.js";
import { sharedLink } from "./sharing.js";

export async function offerToCarry({ token }) {
  const dialog = openDialog("Use another device", h("p", {}, "Making a link…"), "narrow");
  function show(offer) {
    const warning =
      "Open this link on your other device, and keep it to yourself: it shows your hand. " +
      `It works once, within ${offer.minutes} minutes, and not after the server is restarted. ` +
      "This device keeps the seat too.";
    const link = sharedLink("Link to your seat", `carry/${offer.code}`, offer, () => show(offer));
    dialog.show([h("p", {}, warning), link]);
  }
  try {
    show(await ask(`seats/${token}/carry`, {}));
  } catch (error) {
    dialog.show(problem(error.message));
  }
}

export async function carryPage(page, code) {
  if (!code) throw new Error("this link is cut short; make another on the first device");
  const path = `carry/${encodeURIComponent(code)}`;
  await recoverSeats();
  if (seatFrom(path)) return page.redirect(addressOf(seatFrom(path)));
  await ask(path); // A dead link is refused here, before it offers a seat.
  // It takes a tap, so that an app's preview of the link does not use it up.
  const take = async () => page.redirect(addressOf(await claimSeat(path, {})));
  page.show(
    h(
      "section",
      { class: "panel narrow" },
      heading("Play on this device"),
      h("p", {}, "This link brings your seat at a Mind Reading table to this device."),
      form(take, h("button", { class: "primary" }, "Take your seat")),
    ),
  );
}
