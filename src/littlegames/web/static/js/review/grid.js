// The coach's grid, for a hint, a costly choice or a puzzle's answer. The server words all of it.

import { cardOf } from "../game/cards.js";
import { h, picture } from "../ui/dom.js";

/** The class that colours a mark such as "your card". */
export const markClass = (mark) => (mark === "best" ? "good" : "warning");

export function coachGrid({ sentence, columns, rows, notes, exact }) {
  const heads = columns.map(({ type, title, held, possible }) =>
    h(
      "th",
      { scope: "col", class: !possible && "impossible" },
      h("span", {}, type && picture(type, `emblem ${type}`), title),
      h("small", {}, held),
    ),
  );
  const bodies = rows.map((row) =>
    h(
      "tbody",
      { key: row.card },
      h("tr", {}, h("th", { scope: "rowgroup", colspan: columns.length }, rowHead(row, exact))),
      h("tr", {}, row.cells.map(cell)),
    ),
  );
  return h(
    "div",
    { class: "coach-grid" },
    sentence && h("p", { class: "headline" }, sentence),
    h("table", {}, h("thead", {}, h("tr", {}, heads)), bodies),
    notes.length > 0 && h("p", { class: "aside" }, notes.join(" ")),
  );
}

function rowHead({ card, marks, often, chance }, exact) {
  const { name, type } = cardOf(card);
  return h(
    "div",
    { class: "row-head" },
    h(
      "span",
      { class: "card-and-advice" },
      h("strong", {}, picture(type, `emblem ${type}`), h("bdi", {}, name)),
      marks.map((mark) => h("span", { class: ["badge", markClass(mark)] }, mark)),
      often && h("small", {}, `play it ${often}`),
    ),
    h("span", { class: "chance" }, exact && "exactly ", h("strong", {}, chance), " to win"),
  );
}

function cell({ lines, tone }) {
  const spans = lines.map((line) =>
    h("span", { class: [`is-${line.kind}`, line.tone] }, withHeart(line)),
  );
  return h("td", { class: lines.length ? tone : "impossible" }, spans);
}

/** A heart stands for lives, as it does on the board, and keeps the line short. */
function withHeart({ text, kind }) {
  const [, words, amount, unit] = (kind === "life" && text.match(/(.* )(\S+) (life|lives)$/)) || [];
  if (!unit) return text;
  const hearts = h("span", { class: "unbroken" }, amount, picture("heart", "heart"));
  return [words, hearts, h("span", { class: "unseen" }, ` ${unit}`)];
}
