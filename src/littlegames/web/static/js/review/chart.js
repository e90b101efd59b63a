// Winning chances turn by turn. The plot stretches, so its labels and dots are HTML laid over it.

import { h, svg } from "../ui/dom.js";
import { percent } from "../ui/words.js";

export function chart(chances, { mistakes, reads = [], resigned }, shownTurn, onPick) {
  const last = Math.max(1, chances.length - 1);
  const points = chances.map((chance, turn) => `${(100 * turn) / last},${100 - 100 * chance}`);
  const at = (turn) => ({ x: turn / last, y: chances[turn] });
  function onclick({ currentTarget, clientX }) {
    const { left, width } = currentTarget.getBoundingClientRect();
    onPick(Math.round(((clientX - left) / width) * last));
  }
  const curve = svg(
    "svg",
    { viewBox: "0 0 100 100", preserveAspectRatio: "none" },
    svg("polygon", { points: ["0,50", ...points, "100,50"] }),
    svg("line", { x1: 0, x2: 100, y1: 50, y2: 50 }),
    svg("polyline", { points }),
  );
  const marks = [
    reads.map(({ turn }) => h("span", { class: "was-read", vars: at(turn) })),
    mistakes.map((turn) => h("span", { class: "mistake", vars: at(turn) }, "!")),
  ];
  const cursor = h("span", { class: "cursor", vars: at(shownTurn) });
  return h(
    "div",
    { class: "chart", role: "img", "aria-label": spoken(chances) },
    labels("scale", "100%", "50%", "0%"),
    h("div", { class: "plot", onclick }, curve, marks, cursor),
    labels("turns", "deal", `${resigned ? "resigned after " : ""}turn ${chances.length - 1}`),
  );
}

function labels(kind, ...texts) {
  const spans = texts.map((text) => h("span", {}, text));
  return h("div", { class: kind }, spans);
}

const spoken = (chances) =>
  `Winning chances, from ${percent(chances[0])} at the deal, between ` +
  `${percent(Math.min(...chances))} and ${percent(Math.max(...chances))}. ` +
  "The slider below reads out each turn.";
