// Both ends of an invite: the host's link, and the friend's way in.

import { triangle } from "./cards.js";
import { announce, button, fill, form, h } from "./dom.js";
import { showHelp } from "./help.js";
import { addressOf, keepSeat, remember, seats } from "./memory.js";
import { nameField, ruleList } from "./rules.js";
import { ask, terms, useTerms } from "./server.js";
import { deckList } from "./sets.js";

export async function invitePanel(invite, withdraw) {
  const { link, reachable, rules } = await ask(`invites/${invite}`);
  const box = h("input", { readonly: true, value: link, onfocus: () => box.select() });
  const copy = button("Copy link", async () => {
    box.select();
    // The clipboard API is missing on a plain-HTTP network address.
    const copied = await navigator.clipboard?.writeText(link).then(() => true, () => false) || document.execCommand("copy");
    announce((copy.textContent = copied ? "Copied" : "Press Ctrl+C"));
  }, "primary");
  return h("section", { class: "panel narrow invite" },
    h("h2", {}, "Invite your friend"),
    h("p", {}, "The link seats one person, once. The cards are dealt when they arrive."),
    h("img", { src: `api/invites/${invite}/qr.svg`, alt: "QR code of the invite link", width: 200, height: 200 }),
    h("label", { class: "field" }, "Invite link", box),
    h("div", { class: "row" }, copy, button("Close the table", withdraw)),
    reachable
      ? h("p", { class: "aside" }, "It works on any device on this network. If it does not open, let littlegames through this computer's firewall.")
      : h("p", { class: "notice" }, "For now it works only on this computer. For a friend on your network, stop the server and start it with ",
        h("code", {}, "littlegames serve --host 0.0.0.0"), " or ", h("code", {}, "./play serve --host 0.0.0.0"),
        ". This table will wait, and the link and code will change to an address that works there."),
    ruleList(rules),
    deckList(terms()));
}

export async function joinPage(page, signal, invite) {
  if (!invite) throw new Error("this invite link is cut short; ask for it again");
  const taken = seats().find((seat) => seat.invite === invite);
  if (taken) return location.replace(addressOf(taken));
  const path = `invites/${encodeURIComponent(invite)}`;
  const invitation = await ask(path);
  if (signal.aborted) return;
  useTerms(invitation);
  const { table, host, rules } = invitation;
  const own = seats().find((seat) => seat.table === table);

  async function join(data) {
    const seat = await ask(path, { name: data.get("name") });
    if (!own) remember("name", data.get("name"));
    keepSeat({ ...seat, invite, label: `Against ${host}` });
    location.replace(addressOf(seat));
  }
  fill(page, h("section", { class: "panel narrow" },
    h("h1", { tabindex: -1 }, h("bdi", {}, host), " invites you to play"),
    h("p", {}, "In the Mind Reading Card Game you both choose a card in secret, and the cards turn over together."),
    triangle(),
    h("h2", {}, "House rules"), ruleList(rules),
    h("h2", {}, "The cards"), deckList(invitation),
    own && h("p", { class: "notice" }, "This is your own invite: joining takes your friend's seat. ", h("a", { href: addressOf(own) }, "Back to your table")),
    form(join, nameField("Your name", "name", own ? "" : undefined),
      h("div", { class: "row" }, h("button", { class: "primary" }, "Join the table"), button("How to play", () => showHelp())))));
}
