// A card set as it is being typed. The browser keeps it, and the server draws its cards and finds
// its faults. Answers never touch what was typed, nor store anything over another tab's work.

import { checkRows, draftOf, nameOfSet, rowOf, rowsOf, unused } from "../data/shelf.js";

const CHECK_PAUSE = 120; // Keys that are pressed within this time share a request.
const RETRY_PAUSE = 2000;
// A new card has no text, because Tab does not select what a textarea holds, and typing would add
// to it.
const NEW_CARD = { type: "attack", copies: 3 };

export class CardDraft {
  answer = null; // the latest, with the `keys` of the rows that it is about
  failure = ""; // why the latest check got no answer
  wish = null; // what to do once the set as it stands has been checked
  #edits = 0;
  #answered = -1; // how many edits the answer covers
  #timer = null;

  constructor(start, onchange) {
    this.start = start;
    this.kept = draftOf(start, onchange);
    this.onchange = onchange;
    this.#check();
  }

  get rows() {
    return this.kept.values.rows;
  }

  get name() {
    return nameOfSet(this.start);
  }

  get inSet() {
    return this.rows.filter((row) => !row.removed);
  }

  get checked() {
    return this.#answered === this.#edits;
  }

  /** A row's problems or, with no row, those of the set as a whole. */
  problemsOf(row) {
    const { problems = [], keys } = this.answer ?? {};
    return problems.filter((problem) => keys[problem.row] === row?.key);
  }

  edit(row, column, value) {
    row.cells[column] = value;
    this.#changed();
  }

  add() {
    const taken = this.rows.map((row) => row.cells.name);
    this.rows.push(rowOf({ ...NEW_CARD, name: unused("New card", taken) }, null));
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
    const answer = await checkRows(rows).catch((error) => error);
    if (this.closed || edits <= this.#answered) return; // A later answer has overtaken it.
    if (answer instanceof Error) return this.#fail(answer, edits);
    for (const [place, row] of rows.entries()) row.card = answer.cards[place] ?? row.card;
    this.answer = { ...answer, keys: rows.map((row) => row.key) };
    this.#answered = edits;
    this.failure = "";
    this.#settle();
  }

  #fail(error, edits) {
    if (edits !== this.#edits) return;
    this.failure = error.message;
    if (error.status !== 400) this.#checkIn(RETRY_PAUSE); // The same rows would be refused again.
    this.onchange();
  }

  #settle() {
    const wish = this.checked && this.wish;
    if (wish) this.wish = null;
    this.onchange();
    if (wish) wish(this.answer);
  }
}
