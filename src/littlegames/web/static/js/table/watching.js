// Watching Psychic work: what it expected of the turn just revealed. `seat` is a `Table`.

import { randomKey } from "../data/memory.js";
import { paragraphs, toggle } from "../ui/controls.js";
import { h } from "../ui/dom.js";

const PSYCHIC = "psychic";
const PROMISE = "After each reveal, I will say what I expected of you.";

export function watchButton(seat) {
  const { table, link } = seat;
  if (table.level !== PSYCHIC || table.closed) return null;
  const on = link.pending.findLast(({ type }) => type === "watch")?.on ?? table.watching;
  // With an id of its own, a third press on a dead line is not taken for a repeat of the first.
  const onclick = () => seat.act({ type: "watch", on: !on, id: randomKey() });
  return toggle("Watch it work", on, onclick);
}

export function guessLine({ table, playing }) {
  if (!table.watching) return null;
  const lines = table.guess.length || !playing ? table.guess : [PROMISE];
  return lines.length > 0 && h("div", { class: "guess" }, h("b", {}, "Psychic"), paragraphs(lines));
}
