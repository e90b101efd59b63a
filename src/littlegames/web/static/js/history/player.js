// Who is playing: a random key that this browser keeps, under which the server keeps their games.

import { randomKey, recall, remember, seats } from "../data/memory.js";
import { ask } from "../data/server.js";
import { h } from "../ui/dom.js";

function playerKey() {
  if (!recall("player")) remember("player", randomKey());
  return recall("player");
}

/** Where the server has this player's past. */
export const playerPath = () => `players/${playerKey()}`;

export const keepsGames = () => recall("recorded") ?? true;

/** The part of a form that asks whether to keep games. Until a first seat, it explains why. */
export const keepingChoice = () => [keepingNotice(), keepingBox()];

export function keepingNotice() {
  const notice = h(
    "p",
    { class: "notice kept" },
    "The server keeps your games, with no account, and Psychic learns from them. You can export " +
      "them or be forgotten under ",
    h("a", { href: "#/history" }, "Your history"),
    ".",
  );
  return !recall("told of keeping") && notice;
}

export function keepingBox() {
  const box = h("input", {
    type: "checkbox",
    name: "recorded",
    checked: keepsGames(),
    onchange: ({ target }) => remember("recorded", target.checked),
  });
  return h("label", { class: "rule" }, "Keep my games in my history", box);
}

/** What a request for a seat says of its player, given the data of a form with that choice. */
export function keeping(data) {
  remember("told of keeping", true);
  return data.has("recorded") ? { key: playerKey() } : { recorded: false };
}

/** Add seats that were taken with no key to this player. The server ignores any others. */
export async function adoptSeats() {
  const tokens = seats().map((seat) => seat.token);
  if (tokens.length) await ask(`${playerPath()}/seats`, { tokens });
}
