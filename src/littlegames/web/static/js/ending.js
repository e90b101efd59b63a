// What a table offers once its game is over, or it has closed.

import { button, h } from "./dom.js";
import { guide } from "./server.js";

const HEADINGS = { won: "You win!", lost: "You lose", drawn: "A draw" };

/** The state of the rematch or of the table, in a sentence. */
export function news({ closed, left, rematch, declined, opponent_name: name }) {
  if (closed === "idle") return `This table closed after ${guide.idle_hours} hours without a move.`;
  if (closed) return left === "me" ? "You have left this table." : `${name} has left the table.`;
  if (rematch) return rematch === "me" ? `Rematch offered. Waiting for ${name}…` : `${name} offers a rematch.`;
  return declined === "opponent" ? `${name} declined the rematch.` : "";
}

export const recordLink = (token, game, label) =>
  h("a", { class: "button", href: `api/seats/${token}/games/${game}`, download: true, "data-key": label }, label);

export function ending(table, token, send, review) {
  const { game, closed, rematch, verdict, read = [] } = table;
  const about = (label, type, kind) => button(label, () => send({ type, game }), kind);
  const offers = closed ? h("a", { class: "button primary", href: "#/", "data-key": "home" }, "New table")
    : rematch === "me" ? about("Withdraw the offer", "decline")
    : rematch ? [about("Accept rematch", "rematch", "primary"), about("Decline", "decline")]
    : about(table.level ? "Play again" : "Offer a rematch", "rematch", "primary");
  return h("div", { class: ["ending", table.view?.result] },
    h("h2", { tabindex: -1, "data-key": "heading" }, HEADINGS[table.view?.result] ?? "This table is closed"),
    verdict && h("p", {}, verdict),
    read.length > 0 && h("blockquote", {}, h("h3", {}, "Psychic's read"), read.map((line) => h("p", {}, line))),
    news(table) && h("p", { class: "news" }, news(table)),
    h("div", { class: "row" }, offers, verdict && [button("Review and replay", () => review(game)), recordLink(token, game, "Download record")]));
}
