// Puzzles: `#/puzzles` has the player's own costly choices and then fresh ones, and
// `#/puzzles/daily` has today's. The browser keeps which are done; the server keeps nothing.

import { recall, remember } from "../data/memory.js";
import { ask } from "../data/server.js";
import { keepsGames } from "../history/player.js";
import { layout } from "../table/layout.js";
import { narrate } from "../table/narration.js";
import { announce, bringIntoView, button, heading, linkButton } from "../ui/controls.js";
import { h } from "../ui/dom.js";
import { Solo } from "./solo.js";

const COMES_BACK = "This one will come back until you solve it.";

const done = () => recall("puzzles done") ?? [];

function keepDone(id) {
  if (keepsGames()) remember("puzzles done", [...new Set([...done(), id])]);
}

export function puzzlesPage(page, which) {
  page.name("Puzzles");
  return new Puzzles(page, which === "daily").open();
}

class Puzzles extends Solo {
  #puzzle = null;
  #seen = []; // on this visit, in which none comes twice

  constructor(page, daily) {
    super(page);
    this.daily = daily;
  }

  async open() {
    const { page } = this;
    this.table = null;
    page.show(h("p", { role: "status" }, "Finding a puzzle…"));
    const puzzle = await (this.daily ? ask("puzzles/daily") : this.#find());
    this.#puzzle = puzzle;
    Object.assign(this, { terms: puzzle.terms, table: puzzle.table, hint: null });
    page.useTerms(this.terms);
    this.#draw();
    if (!page.left) narrate(this.table, null, true);
  }

  /** With no card, it gives up. The hint's place on the board takes the answer. */
  choose(card) {
    if (this.hint) return;
    const { id, right, answers, percents } = this.#puzzle;
    const [, told] = answers.find(([answer]) => answer === card);
    this.hint = { percents, told: right.includes(card) ? told : [...told, COMES_BACK] };
    if (right.includes(card)) keepDone(id);
    this.#seen.push(id);
    this.page.notify();
    this.#draw();
    announce(this.hint.told);
    bringIntoView(this.page.node.querySelector(".actions"));
  }

  async #find() {
    const key = this.#puzzle?.own === false ? null : recall("player"); // Theirs have run out.
    const puzzle = await ask("puzzles", { key, done: [...done(), ...this.#seen] });
    if (!puzzle.unconfirmed || this.page.left) return puzzle;
    keepDone(puzzle.unconfirmed);
    this.#seen.push(puzzle.unconfirmed);
    return this.#find();
  }

  async #next() {
    try {
      await this.open();
      this.page.node.querySelector("h1")?.focus();
    } catch (error) {
      this.table = this.#puzzle.table;
      this.#draw();
      this.page.notify(error.message);
    }
  }

  #draw() {
    const next = this.daily
      ? linkButton("More puzzles", "#/puzzles", "primary")
      : button("Next puzzle", () => this.#next(), "primary");
    const actions = this.hint ? next : button("Show the answer", () => this.choose(null));
    this.page.draw(() => {
      const task = h("p", {}, `Turn ${this.table.view.turn}. Which card is best?`);
      const top = h("div", { class: "topline" }, heading(this.#puzzle.title), task);
      return [top, layout(this, { actions })];
    });
  }
}
