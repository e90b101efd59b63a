// Both ends of an invite: the host's link, and the friend's way in.

import { addressOf, recall, remember, seats } from "../data/memory.js";
import { ask, terms } from "../data/server.js";
import { triangle } from "../game/cards.js";
import { showHelp } from "../game/help.js";
import { nameField, ruleList } from "../game/rules.js";
import { deckList } from "../game/sets.js";
import { keeping, keepingChoice } from "../history/player.js";
import { aside, button, form, heading, panel, row } from "../ui/controls.js";
import { h } from "../ui/dom.js";
import { claimSeat, recoverSeats, seatFrom } from "./seats.js";
import { sharedLink } from "./sharing.js";

const THE_GAME =
  "In the Mind Reading Card Game you both choose a card in secret, and the cards turn over " +
  "together.";
const HOST = 0;
const OWN_INVITE = "This is your own invite: joining takes your friend's seat.";
const ON_THE_SERVER =
  "You are on the computer that runs this server. If you made this invite, do not join: " +
  "you would take your friend's seat.";
const ANYBODY = "If you made this invite yourself, do not join: you would take your friend's seat.";

export function invitePanel({ path, offer }, actions, redraw) {
  const contents = [
    h(
      "p",
      {},
      "Send this link to one friend. It works once, and the cards are dealt when they join.",
    ),
    sharedLink("Invite link", path, offer, redraw),
    row(actions),
    ruleList(offer.rules),
    deckList(terms()),
  ];
  return panel("Invite your friend", contents, "narrow invite");
}

/**
 * A browser keeps its seats under the address that it used, so a host who comes by another
 * address or device looks like a friend. Everybody is therefore told, as firmly as we can tell.
 */
function warningToHost({ table, usual_address: usual }, ownSeat) {
  const notice = (words, href) =>
    h("p", { class: "notice" }, words, " ", h("a", { href }, "Back to your table"));
  if (ownSeat) return notice(OWN_INVITE, addressOf(ownSeat));
  if (usual) return notice(ON_THE_SERVER, `${usual}/${addressOf({ table, seat: HOST })}`);
  return aside(ANYBODY);
}

export async function joinPage(page, invite) {
  if (!invite) throw new Error("this invite link is cut short; ask for it again");
  const path = `invites/${encodeURIComponent(invite)}`;

  /** A used link leads its own players back to their table. */
  async function backToTable(refusal) {
    await recoverSeats();
    const seat = seatFrom(path) ?? seats().find(({ table }) => table === refusal.answer?.table);
    if (!seat) throw refusal;
    page.redirect(addressOf(seat));
  }

  const invitation = await ask(path).catch(backToTable);
  if (!invitation) return;
  const { table, host, rules } = invitation;
  const own = seats().find((seat) => seat.table === table && seat.seat !== invitation.seat);

  async function join(data) {
    const name = data.get("name");
    const seat = await claimSeat(path, { name, ...keeping(data) }).catch(backToTable);
    if (!seat) return;
    if (!own) remember("name", name);
    page.redirect(addressOf(seat));
  }

  const buttons = [
    h("button", { class: "primary" }, "Join the table"),
    button("How to play", () => showHelp()),
  ];
  const name = nameField("Your name", { name: "name", value: own ? "" : recall("name") });
  if (page.left) return;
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
      warningToHost(invitation, own),
      form(join, name, keepingChoice(), row(buttons)),
    ),
  );
}
