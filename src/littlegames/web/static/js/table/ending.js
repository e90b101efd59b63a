// What a table offers once its game is over, or it has closed. `seat` is a `Table`.

import { guide } from "../data/server.js";
import { sameCardsNote } from "../game/sets.js";
import { keepsGames } from "../history/player.js";
import { button, downloadLink, linkButton, paragraphs, row } from "../ui/controls.js";
import { h } from "../ui/dom.js";
import { isolated, midSentence } from "../ui/words.js";

const HEADINGS = { won: "You win!", lost: "You lose", drawn: "A draw" };
const STAYS_UNRECORDED =
  "This table stays unrecorded, so its games are left out of your history. To keep your games, start a new table.";

/** The state of the rematch or of the table, in a sentence. */
export function news({ closed, left, rematch, declined, opponent_name }) {
  const name = isolated(opponent_name);
  if (closed === "idle") return `This table closed after ${guide.idle_hours} hours without a move.`;
  if (closed) return left === "me" ? "You have left this table." : `${name} has left the table.`;
  if (rematch === "me") return `Rematch offered. Waiting for ${midSentence(name)}…`;
  if (rematch) return `${name} offers a rematch.`;
  return declined === "opponent" ? `${name} declined the rematch.` : "";
}

/** The buttons that lead to another game. */
export function offers(seat) {
  const { game, closed, rematch, level } = seat.table;
  if (closed) return [linkButton("New table", `#/new/${level ? "computer" : "friend"}`, "primary")];
  const offer = () => seat.act({ type: "rematch", game, recorded: keepsGames() });
  const decline = () => seat.act({ type: "decline", game, offer: rematch });
  if (rematch === "me") return [button("Withdraw the offer", decline)];
  // To offer and to accept are one action, so one button stays under the finger.
  const offering = level ? "Play again" : "Offer a rematch";
  const label = rematch ? "Accept rematch" : offering;
  const agree = h("button", { key: "rematch", class: "primary", onclick: offer }, label);
  return [agree, rematch && button("Decline", decline, "quiet")];
}

export function ending(seat) {
  const { game, view, verdict, closed, recorded, read = [] } = seat.table;
  const psychic = h("blockquote", {}, h("h3", {}, "Psychic's read"), paragraphs(read));
  const studying = [
    button("Review and replay", () => seat.review(game)),
    downloadLink("Download record", `seats/${seat.seat.token}/games/${game}`),
  ];
  return h(
    "div",
    { class: ["ending", view?.result], inert: seat.turning },
    h("h2", {}, HEADINGS[view?.result] ?? "This table is closed"),
    verdict && h("p", {}, verdict),
    read.length > 0 && psychic,
    h("p", { class: "news" }, news(seat.table)),
    h("div", { class: "offers" }, offers(seat)),
    !closed && sameCardsNote(seat.terms),
    !closed && !recorded && keepsGames() && h("p", {}, STAYS_UNRECORDED),
    verdict && row(studying),
  );
}
