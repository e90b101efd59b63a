// Winning chances turn by turn. The plot stretches, so its labels and dots are HTML laid over it.

import { h, percent, svg } from "./dom.js";

export function chart(chances, mistakes, onPick) {
  const last = Math.max(1, chances.length - 1);
  const points = chances.map((chance, turn) => `${(100 * turn) / last},${100 - 100 * chance}`).join(" ");
  const at = (turn) => ({ x: turn / last, y: chances[turn] });
  const cursor = h("span", { class: "cursor" });
  function onclick(event) {
    const { left, width } = plot.getBoundingClientRect();
    onPick(Math.round(((event.clientX - left) / width) * last));
  }
  const plot = h("div", { class: "plot", onclick },
    svg("svg", { viewBox: "0 0 100 100", preserveAspectRatio: "none" },
      svg("polygon", { points: `0,50 ${points} 100,50` }),
      svg("line", { x1: 0, x2: 100, y1: 50, y2: 50 }),
      svg("polyline", { points })),
    mistakes.map((turn) => h("span", { class: "mistake", vars: at(turn) }, "!")),
    cursor);
  const label = `Winning chances, from ${percent(chances[0])} at the deal, between ${percent(Math.min(...chances))} and ${percent(Math.max(...chances))}. The slider below reads out each turn.`;
  const node = h("div", { class: "chart", role: "img", "aria-label": label },
    h("div", { class: "scale" }, ["100%", "50%", "0%"].map((mark) => h("span", {}, mark))), plot,
    h("div", { class: "turns" }, h("span", {}, "deal"), h("span", {}, `turn ${chances.length - 1}`)));
  const point = (turn) => Object.entries(at(turn)).forEach(([name, value]) => cursor.style.setProperty(`--${name}`, value));
  return { node, point };
}
