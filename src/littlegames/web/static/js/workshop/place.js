// Where you were in the workshop, for each step of the tab's history, so Reload and Back find it.

import { recall, remember, TAB } from "../data/memory.js";

export class Place {
  #step = null;

  constructor(page) {
    this.node = page.node;
    for (const event of ["scroll", "focusin"]) {
      addEventListener(event, () => this.#keep(), { signal: page.signal });
    }
  }

  get #controls() {
    return [...this.node.querySelectorAll("h1, input, select, textarea, button")];
  }

  restore() {
    this.#step = history.state;
    const place = recall(`place ${this.#step}`, TAB);
    if (!place) return this.#keep();
    this.node.querySelector(".legend").open = place.legend;
    scrollTo(0, place.top);
    // Unless something has the focus, the router takes it to the top.
    (this.#controls[place.focus] ?? this.#controls[0]).focus({ preventScroll: true });
  }

  #keep() {
    const legend = this.node.querySelector(".legend");
    if (!legend || !this.#step || history.state !== this.#step) return;
    const focus = this.#controls.indexOf(document.activeElement);
    remember(`place ${this.#step}`, { top: scrollY, focus, legend: legend.open }, TAB);
  }
}
