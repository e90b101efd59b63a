// The seats that this browser holds.

import { h } from "./dom.js";
import { addressOf, seats } from "./memory.js";

const MOST_SHOWN = 6;

export class YourTables {
  view() {
    const all = seats().sort((a, b) => Boolean(a.closed) - Boolean(b.closed));
    const row = (seat) => h("li", {}, h("a", { href: addressOf(seat) }, seat.label));
    const list = (some) => h("ul", { class: "links" }, some.map(row));
    const older = h("details", {}, h("summary", {}, "Older tables"), list(all.slice(MOST_SHOWN)));
    const contents = [list(all.slice(0, MOST_SHOWN)), all.length > MOST_SHOWN && older];
    return all.length > 0 && h("section", { class: "panel" }, h("h2", {}, "Your tables"), contents);
  }
}
