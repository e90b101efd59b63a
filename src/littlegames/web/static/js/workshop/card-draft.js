// A card set as it is being typed. The tab keeps it, and the server draws its cards and finds
// its faults. Answers never touch what was typed.

import { Draft, randomKey } from "../data/memory.js";
import { ask, guide } from "../data/server.js";

const CHECK_PAUSE = 120; // Keys that are pressed within this time share a request.
const RETRY_PAUSE = 2000;
const NEW_CARD = { type: "attack", copies: 3, damage: 1 };

/** A row has the `cells` as typed, and the `card` as it was last drawn. */
function rowOf(values, card) {
  const cell = (value) => (value === true ? value : String(value || ""));
  const figures = guide.figures.map(({ name }) => name);
  const columns = ["name", "type", "copies", ...figures, "flavor", "notes"];
  const cells = Object.fromEntries(columns.map((column) => [column, cell(values[column])]));
  return { key: randomKey(4), cells, card, removed: false };
}

const rowsOf = (cards) => cards.map((card) => rowOf({ ...card, copies: card.copies[0] }, card));

export class CardDraft {
  answer = null; // the latest, with the `keys` of the rows that it is about
  failure = ""; // why the latest check got no answer
  wish = null; // what to do once the set as it stands has been checked
  #edits = 0;
  #answered = -1; // how many edits the answer covers
  #timer = null;

  /** `start` is the set that it began as: `{ id, name, cards }`. */
  constructor(start, onchange) {
    const blank = { name: start.name, rows: rowsOf(start.cards) };
    this.start = start;
    this.kept = new Draft(`cards ${start.id}`, blank, onchange);
    this.onchange = onchange;
    this.#check();
  }

  get rows() {
    return this.kept.values.rows;
  }

  get name() {
    return this.kept.values.name.trim() || this.start.name;
  }

  get inSet() {
    return this.rows.filter((row) => !row.removed);
  }

  get checked() {
    return this.#answered === this.#edits;
  }

  /** With no row, the problems of the set as a whole. */
  problemsOf(row) {
    const { problems = [], keys } = this.answer ?? {};
    return problems.filter((problem) => keys[problem.row] === row?.key);
  }

  edit(row, column, value) {
    row.cells[column] = value;
    this.#changed();
  }

  add() {
    const taken = new Set(this.rows.map((row) => row.cells.name));
    let name = "New card";
    for (let number = 2; taken.has(name); number++) name = `New card ${number}`;
    this.rows.push(rowOf({ ...NEW_CARD, name }, null));
    this.#changed();
  }

  /** A removed card keeps its row, so that it can be put back. */
  setRemoved(row, removed) {
    row.removed = removed;
    this.#changed();
  }

  startAgain() {
    this.kept.values.rows = rowsOf(this.start.cards);
    this.#changed();
  }

  /** Call `wish` with the answer about the set as it stands, unless it is edited first. */
  whenChecked(wish) {
    this.wish = wish;
    if (!this.checked) this.#checkIn(0); // The request that is out may never be answered.
    this.#settle();
  }

  close() {
    this.closed = true;
    clearTimeout(this.#timer);
  }

  #changed() {
    this.#edits++;
    this.wish = null;
    this.kept.set({});
    this.#checkIn(CHECK_PAUSE);
  }

  #checkIn(pause) {
    this.#timer ??= setTimeout(() => {
      this.#timer = null;
      this.#check();
    }, pause);
  }

  async #check() {
    const [edits, rows] = [this.#edits, this.inSet];
    const asking = ask("sets/draft", { rows: rows.map((row) => row.cells) });
    const answer = await asking.catch((error) => error);
    if (this.closed || edits <= this.#answered) return; // A later answer has overtaken it.
    if (answer instanceof Error) return this.#fail(answer, edits);
    for (const [place, row] of rows.entries()) row.card = answer.cards[place] ?? row.card;
    this.answer = { ...answer, keys: rows.map((row) => row.key) };
    this.#answered = edits;
    this.failure = "";
    this.kept.set({});
    this.#settle();
  }

  #fail(error, edits) {
    if (edits !== this.#edits) return;
    this.failure = error.message;
    this.#checkIn(RETRY_PAUSE);
    this.onchange();
  }

  #settle() {
    const wish = this.checked && this.wish;
    if (wish) this.wish = null;
    this.onchange();
    if (wish) wish(this.answer);
  }
}
