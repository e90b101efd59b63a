// Both ends of carrying a seat to another device.

import { form, heading, openDialog } from "./controls.js";
import { h } from "./dom.js";
import { addressOf } from "./memory.js";
import { claimSeat, recoverSeats, seatFrom } from "./seats.js";
import { ask } from "./server.js";
import { sharedLink } from "./sharing.js";
import { sentence } from "./words.js";

export async function offerToCarry({ token }) {
  const dialog = openDialog("Use another device", h("p", {}, "Making a link…"), "narrow");
  function show(offer, chosen) {
    const warning =
      "Open this link on your other device, and keep it to yourself: it shows your hand. " +
      `It works once, within ${offer.minutes} minutes. This device keeps the seat too.`;
    const link = { label: "Link to your seat", path: `carry/${offer.code}`, offer, chosen };
    const onchoose = (place) => show(offer, place);
    dialog.show([h("p", {}, warning), sharedLink({ ...link, onchoose })]);
  }
  try {
    show(await ask(`seats/${token}/carry`, {}), 0);
  } catch (error) {
    dialog.show(h("p", { class: "problem", role: "alert" }, sentence(error.message)));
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
      heading("Carry on here"),
      h("p", {}, "This link brings your seat at a Mind Reading table to this device."),
      form(take, h("button", { class: "primary" }, "Take your seat")),
    ),
  );
}
