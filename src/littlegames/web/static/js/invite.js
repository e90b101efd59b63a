// Both ends of an invite: the host's link, and the friend's way in.

import { triangle } from "./cards.js";
import { announce, button, form, heading } from "./controls.js";
import { h, render } from "./dom.js";
import { showHelp } from "./help.js";
import { addressOf, keepSeat, recall, remember, seats } from "./memory.js";
import { nameField, ruleList } from "./rules.js";
import { ask, terms } from "./server.js";
import { deckList } from "./sets.js";

const THE_GAME =
  "In the Mind Reading Card Game you both choose a card in secret, and the cards turn over " +
  "together.";
const ON_THE_NETWORK =
  "It works on any device on this network. If it does not open, let littlegames through this " +
  "computer's firewall.";

const onlyHere = () => [
  "For now it works only on this computer. For a friend on your network, stop the server and ",
  "start it with ",
  h("code", {}, "littlegames serve --host 0.0.0.0"),
  " or ",
  h("code", {}, "./play serve --host 0.0.0.0"),
  ". This table will wait, and the link and code will change to an address that works there.",
];

/** A link to pass on, with a button that copies it. */
export function linkToCopy(label, link) {
  async function copy({ currentTarget }) {
    const [box, outcome] = currentTarget.parentNode.querySelectorAll("input, small");
    box.select();
    // The clipboard API is missing on a plain-HTTP network address.
    const writing = navigator.clipboard?.writeText(link).then(() => true);
    const copied = (await writing?.catch(() => false)) || document.execCommand("copy");
    render(outcome, copied ? "Copied" : "Press Ctrl+C");
    announce(outcome.textContent);
  }
  const box = h("input", { readonly: true, value: link, onfocus: ({ target }) => target.select() });
  return h(
    "div",
    { class: "to-copy" },
    h("label", { class: "field" }, label, box),
    button("Copy link", copy, "primary"),
    h("small", { key: link }),
  );
}

export function invitePanel({ invite, link, reachable, rules }, actions) {
  const code = { alt: "QR code of the invite link", width: 200, height: 200 };
  return h(
    "section",
    { class: "panel narrow invite" },
    h("h2", {}, "Invite your friend"),
    h("p", {}, "The link seats one person, once. The cards are dealt when they arrive."),
    h("img", { src: `api/invites/${invite}/qr.svg`, ...code }),
    linkToCopy("Invite link", link),
    reachable
      ? h("p", { class: "aside" }, ON_THE_NETWORK)
      : h("p", { class: "notice" }, onlyHere()),
    h("div", { class: "row" }, actions),
    ruleList(rules),
    deckList(terms()),
  );
}

export async function joinPage(page, invite) {
  if (!invite) throw new Error("this invite link is cut short; ask for it again");
  const taken = seats().find((seat) => seat.invite === invite);
  if (taken) return page.redirect(addressOf(taken));
  const path = `invites/${encodeURIComponent(invite)}`;
  const invitation = await ask(path);
  const { table, host, rules } = invitation;
  const own = seats().find((seat) => seat.table === table);

  async function join(data) {
    const seat = await ask(path, { name: data.get("name") });
    if (!own) remember("name", data.get("name"));
    keepSeat({ ...seat, invite, label: `Against ${host}` });
    page.redirect(addressOf(seat));
  }

  const warning = own && [
    "This is your own invite: joining takes your friend's seat. ",
    h("a", { href: addressOf(own) }, "Back to your table"),
  ];
  const buttons = [
    h("button", { class: "primary" }, "Join the table"),
    button("How to play", () => showHelp()),
  ];
  const name = nameField("Your name", { name: "name", value: own ? "" : recall("name") });
  page.useTerms(invitation);
  page.show(
    h(
      "section",
      { class: "panel narrow" },
      heading(h("bdi", {}, host), " invites you to play"),
      h("p", {}, THE_GAME),
      triangle(),
      h("h2", {}, "House rules"),
      ruleList(rules),
      h("h2", {}, "The cards"),
      deckList(invitation),
      warning && h("p", { class: "notice" }, warning),
      form(join, name, h("div", { class: "row" }, buttons)),
    ),
  );
}
