// The strip: a column for each turn, with the type that each side played and its lives afterwards.

import { h, picture } from "../ui/dom.js";

const RESULTS = { won: "you won", lost: "you lost", tied: "a tie" };

/** The strip during play: one line, which shows the latest turn and scrolls back to the others. */
export function latestTurns({ strip, rival }) {
  const columns = strip.map((turn) => column(turn, rival, turn === strip.at(-1) && "latest"));
  const scroller = { class: "scroller", tabindex: 0, role: "group", "aria-label": "Turns so far" };
  return h("div", { class: "strip" }, names(rival), h("div", scroller, h("ol", {}, columns)));
}

/** The strip after a game, with every turn. `calls` are those on which a revealed tell applied. */
export function allTurns({ strip, rival }, calls = []) {
  const columns = strip.map((turn) => {
    const call = calls.find((each) => each.turn === turn.turn);
    return column(turn, rival, call && (call.followed ? "followed" : "not-followed"));
  });
  const list = h("ol", { "aria-label": "Every turn" }, columns);
  return strip.length > 0 && h("div", { class: "strip whole" }, names(rival), list);
}

function names({ name }) {
  const labels = ["Turn", name, "You"].map((label) => h("span", {}, label));
  return h("div", { class: "names", "aria-hidden": "true" }, labels);
}

function column({ turn, mine, theirs, outcome, life: [myLife, theirLife] }, { name }, kind) {
  const spoken =
    `Turn ${turn}: ${name} ${theirs ?? "no card"}, you ${mine ?? "no card"}, ` +
    `${RESULTS[outcome]}. Lives: ${name} ${theirLife}, you ${myLife}.`;
  return h(
    "li",
    { key: turn, class: [kind, kind === "latest" && "after-the-blow"], title: spoken },
    h("span", { "aria-hidden": "true" }, turn),
    cell(theirs, theirLife, outcome === "lost"),
    cell(mine, myLife, outcome === "won"),
    h("span", { class: "unseen" }, spoken),
  );
}

const cell = (type, life, hasWon) =>
  h(
    "span",
    { class: ["played", hasWon && "took-it"], "aria-hidden": "true" },
    type ? picture(type, `emblem ${type}`) : "–",
    life,
  );
