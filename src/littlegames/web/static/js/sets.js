// Card sets: choosing one for each seat, and showing them card by card.

import { cardFace } from "./cards.js";
import { button, capital, count, fill, h, openDialog, sentence } from "./dom.js";
import { askAbout, guide } from "./server.js";

const CLASSIC = "classic";
const FROM_FILE = "";

const deckOf = (cards, seat) => cards.filter((card) => card.copies[seat] > 0);

function sizeOf(cards, seat = 0) {
  const total = cards.reduce((sum, card) => sum + card.copies[seat], 0);
  return `${count(total, "card")} of ${count(deckOf(cards, seat).length, "kind")}`;
}

export function gallery(cards, seat = 0) {
  const items = deckOf(cards, seat).map((card) =>
    h("li", {}, cardFace(card), count(card.copies[seat], "copy", "copies")),
  );
  return h("ul", { class: "gallery" }, items);
}

const sameDecks = (cards) => cards.every(({ copies: [first, second] }) => first === second);

/** The decks of a table as `seat` sees them, or of a record, which has its players' `names`. */
export function decksOf({ cards, sets, names, seat = 0 }) {
  const deck = (whose, owner) => ({
    title: [h("bdi", {}, whose), ": ", h("bdi", {}, sets[owner]), `, ${sizeOf(cards, owner)}`],
    gallery: gallery(cards, owner),
  });
  if (sameDecks(cards)) return [deck("Each deck", seat)];
  if (names) return names.map(deck);
  return [deck("Your deck", seat), deck("Their deck", 1 - seat)];
}

export const deckList = (terms) =>
  decksOf(terms).map((deck) => h("details", {}, h("summary", {}, deck.title), deck.gallery));

/** One choice of set: a shipped one, or a file that the server has checked. */
class SetChoice {
  loading = null; // what the server makes of the file: { name, text, cards } or { error }

  constructor(label, onchange) {
    const options = guide.sets.map(({ name }) => h("option", { value: name }, capital(name)));
    options.push(h("option", { value: FROM_FILE }, "From a file…"));
    this.select = h("select", { onchange: () => this.changed(onchange) }, options);
    this.select.value = CLASSIC;
    this.label = document.createTextNode(label);
    const input = h("input", {
      type: "file",
      onclick: () => (input.value = ""), // so that the same file, once mended, can be chosen again
      onchange: () => this.load(input.files[0]),
    });
    this.fileField = h("label", { class: "field" }, "A card table, saved as CSV", input);
    this.filePlace = h("div");
    this.about = h("div", { role: "status" });
    const field = h("label", { class: "field" }, this.label, this.select);
    this.node = h("div", { class: "set-choice" }, field, this.filePlace, this.about);
    this.describe();
  }

  get fromFile() {
    return this.select.value === FROM_FILE;
  }

  /** The set as a request names it. */
  async asked() {
    if (!this.fromFile) return this.select.value;
    if (!this.loading) throw new Error("choose the file that holds your cards");
    const { name, text, error } = await this.loading;
    if (error) throw new Error("mend the file of cards and load it again, or pick another set");
    return { name, text };
  }

  changed(onchange) {
    fill(this.filePlace, this.fromFile && this.fileField);
    this.describe();
    onchange();
  }

  load(file) {
    if (!file) return;
    const name = [...file.name.replace(/\.\w+$/, "")].slice(0, guide.longest_name).join("");
    this.loading = askAbout("sets", file).then(
      (set) => ({ ...set, name, summary: `Loaded ${file.name}` }),
      (error) => ({ error }),
    );
    this.describe();
  }

  async describe() {
    const { loading } = this;
    const loaded = await loading;
    if (loading !== this.loading) return;
    const set = this.fromFile ? loaded : guide.sets.find(({ name }) => name === this.select.value);
    if (!set) return fill(this.about);
    if (set.error) {
      return fill(this.about, h("p", { class: "problem" }, sentence(set.error.message)));
    }
    const show = () => openDialog(capital(set.name), gallery(set.cards));
    const words = h("small", {}, h("bdi", {}, sentence(set.summary)), ` ${sizeOf(set.cards)}.`);
    fill(this.about, h("div", { class: "about-set" }, words, button("See the cards", show)));
  }
}

/** The form's fields for the cards. `onchange` is told whether both decks are classic. */
export function setFields(onchange) {
  const mine = new SetChoice("Cards", update);
  const theirs = new SetChoice("Your opponent's cards", update);
  const apart = h("input", { type: "checkbox", onchange: update });
  const chosen = () => (apart.checked ? [mine, theirs] : [mine]);
  function update() {
    theirs.node.hidden = !apart.checked;
    mine.label.textContent = apart.checked ? "Your cards" : "Cards";
    onchange(chosen().every((choice) => choice.select.value === CLASSIC));
  }
  update();
  const ask = h("label", { class: "rule" }, "Another set for your opponent", apart);
  return {
    node: h("div", {}, mine.node, ask, theirs.node),
    asked: () => Promise.all(chosen().map((choice) => choice.asked())),
  };
}
