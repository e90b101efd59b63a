// Puzzles: `#/puzzles` has the player's own costly choices and then fresh ones, and
// `#/puzzles/daily` has today's. The browser keeps which are done; the server keeps nothing.
// The address holds the `puzzle` and its `answer`, and the tab holds the puzzles that it has
// shown, so that reload, Back and Forward lead to what was there.

import { recall, remember, TAB } from "../data/memory.js";
import { ask } from "../data/server.js";
import { keepsGames } from "../history/player.js";
import { layout, showHint } from "../table/layout.js";
import { narrate } from "../table/narration.js";
import { announce, button, heading, linkButton } from "../ui/controls.js";
import { h } from "../ui/dom.js";
import { address } from "../ui/router.js";
import { Solo } from "./solo.js";

const COMES_BACK = "This one will come back until you solve it.";
const GAVE_UP = "-"; // the answer in the address after Show the answer
const MOST_KEPT = 20;

const done = () => recall("puzzles done") ?? [];

function keepDone(id) {
  if (keepsGames()) remember("puzzles done", [...new Set([...done(), id])]);
}

/** The days, by the server's calendar, on which that day's puzzle was solved. */
const daysSolved = () => recall("puzzle days") ?? [];

function keepDay(day) {
  if (keepsGames()) remember("puzzle days", [...new Set([...daysSolved(), day])]);
}

/** The tab's latest puzzles. Each lists those that came `earlier` on its visit. */
const shownPuzzles = () => recall("puzzles shown", TAB) ?? [];

function keepShown(puzzle) {
  const others = shownPuzzles().filter(({ id }) => id !== puzzle.id);
  remember("puzzles shown", [puzzle, ...others].slice(0, MOST_KEPT), TAB);
}

export function puzzlesPage(page, which) {
  page.name("Puzzles");
  return new Puzzles(page, which === "daily").open();
}

class Puzzles extends Solo {
  #puzzle = null;
  #streak = "";
  #search = null; // the latest search for a puzzle; the answer to any other comes too late

  constructor(page, daily) {
    super(page);
    this.daily = daily;
    page.onsettings = () => page.attempt(() => this.#reopen());
  }

  /** Show the puzzle that the address names or, if this tab does not hold it, a new one. */
  async open() {
    const { page } = this;
    this.#search = null;
    let puzzle = shownPuzzles().find(({ id }) => id === page.settings.puzzle);
    if (!puzzle) {
      puzzle = await this.#find([], null);
      if (!puzzle) return;
      page.note({ puzzle: puzzle.id, answer: null });
    }
    this.#puzzle = puzzle;
    page.useTerms(puzzle.terms);
    this.#draw();
    this.#showStreak();
    if (!page.left) narrate(this.table, null, true);
  }

  /** Answer the puzzle with a card, or give up with null. */
  choose(card) {
    if (this.hint) return;
    const { id, right, day } = this.#puzzle;
    if (right.includes(card)) {
      keepDone(id);
      if (day) keepDay(day);
      this.#showStreak();
    }
    this.page.note({ answer: card ?? GAVE_UP });
    this.page.notify();
    this.#draw();
    announce(this.hint.told);
    showHint(this.page);
  }

  /** The puzzle does not need its streak, so a failure only leaves that out. */
  async #showStreak() {
    if (!this.daily || !keepsGames()) return;
    const days = daysSolved();
    const streak = await ask("puzzles/streak", { days }).catch(() => null);
    if (days.length !== daysSolved().length || !this.table) return;
    this.#streak = streak?.told ?? "";
    this.#draw();
  }

  async #reopen() {
    await this.open();
    this.page.node.querySelector("h1")?.focus();
  }

  /**
   * A puzzle that is not among `earlier`, and does not teach what the `last` one did.
   * It is null if the player has gone elsewhere meanwhile.
   */
  async #find(earlier, last) {
    const search = Symbol();
    this.#search = search;
    this.table = null;
    this.page.show(h("p", { role: "status" }, "Finding a puzzle…"));
    // Once the player's own puzzles have run out, no key is sent.
    const key = last?.own === false ? null : recall("player");
    const puzzle = await (this.daily
      ? ask("puzzles/daily")
      : ask("puzzles", { key, done: [...done(), ...earlier], lessons: last?.lessons }));
    if (this.page.left || this.#search !== search) return null;
    if (puzzle.unconfirmed) {
      keepDone(puzzle.unconfirmed);
      return this.#find([...earlier, puzzle.unconfirmed], last);
    }
    keepShown({ ...puzzle, earlier });
    return { ...puzzle, earlier };
  }

  async #next() {
    const { page } = this;
    const { id, earlier } = this.#puzzle;
    try {
      const puzzle = await this.#find([...earlier, id], this.#puzzle);
      if (puzzle) page.go(address(page.path, { puzzle: puzzle.id }));
    } catch (error) {
      this.#draw();
      page.notify(error.message);
    }
  }

  /** What takes the hint's place on the board, if the address holds an answer. */
  #answer() {
    const { right, answers, verdicts } = this.#puzzle;
    const place = answers.findIndex(([card]) => (card ?? GAVE_UP) === this.page.settings.answer);
    if (place < 0) return null;
    const [[card, told], { title, words, grid }] = [answers[place], verdicts[place]];
    const isRight = right.includes(card);
    const comesBack = isRight ? [] : [COMES_BACK];
    const verdict = { title, words: [...words, ...comesBack] };
    const tone = card && (isRight ? "right" : "wrong");
    return { grid, verdict, tone, told: [...told, ...comesBack] };
  }

  #draw() {
    const { terms, table, title } = this.#puzzle;
    Object.assign(this, { terms, table, hint: this.#answer() });
    const next = this.daily
      ? linkButton("More puzzles", "#/puzzles", "primary")
      : button("Next puzzle", () => this.#next(), "primary");
    const actions = this.hint ? next : button("Show the answer", () => this.choose(null));
    const streak = this.daily && h("p", { class: "streak", role: "status" }, this.#streak);
    this.page.draw(() => {
      const task = h("p", {}, `Turn ${table.view.turn}. Which card is best?`);
      const top = h("div", { class: "topline" }, heading(title), task);
      return [top, layout(this, { actions: [actions, streak] })];
    });
  }
}
