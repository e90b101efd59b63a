// A queue and a stack, drawn to show which end does what.

import { h } from "../ui/dom.js";
import { count } from "../ui/words.js";

const QUEUE_ENDS = 14; // cards shown at each end of a long queue
const STACK_TOP = 6;

export function queue(name, variable, cards, next, joined) {
  const tiles = cards.map((card, place) => {
    const kinds = ["tile", place === 0 && "front", place >= cards.length - joined && "joined"];
    return h("li", { class: kinds }, card);
  });
  const hidden = cards.length - 2 * QUEUE_ENDS;
  if (hidden > 1) tiles.splice(QUEUE_ENDS, hidden, h("li", { class: "more" }, `${hidden} more`));
  return h(
    "section",
    { class: ["queue", next && "next"] },
    h(
      "div",
      { class: "who" },
      h("h2", {}, h("bdi", {}, name)),
      h("code", {}, variable),
      count(cards.length, "card"),
      next && h("span", { class: "badge good" }, "plays next"),
    ),
    h(
      "div",
      { class: "lane" },
      h("span", { class: "end" }, "← front", h("small", {}, "dequeue")),
      h("ol", { "aria-label": `${name}'s queue, front first` }, tiles),
      h("span", { class: "end" }, "← back", h("small", {}, "enqueue")),
    ),
  );
}

export function stack(title, cards, kind) {
  const hidden = cards.length - STACK_TOP;
  return h(
    "section",
    { class: ["pile", kind] },
    h("span", { class: "end" }, "↕ top", h("small", {}, "push, pop")),
    h(
      "ol",
      { "aria-label": `${title}, top first` },
      cards.slice(0, STACK_TOP).map((card) => h("li", { class: "tile" }, card)),
      hidden > 0 && h("li", { class: "more" }, `${hidden} more`),
    ),
    h("h2", {}, title),
    h("small", {}, count(cards.length, "card")),
  );
}
