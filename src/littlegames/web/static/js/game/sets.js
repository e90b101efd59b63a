// Card sets, shown card by card.

import { guide } from "../data/server.js";
import { fold } from "../ui/controls.js";
import { h } from "../ui/dom.js";
import { count } from "../ui/words.js";
import { cardFace } from "./cards.js";

const HOST = 0;
const SAME_CARDS =
  "Another game at this table uses the same cards, even if the deck has changed since. " +
  "To play a changed deck, start a new table.";

const deckOf = (cards, seat) => cards.filter((card) => card.copies[seat] > 0);

export const setNameOf = (file) =>
  [...file.name.replace(/\.\w+$/, "")].slice(0, guide.longest_name).join("");

export function sizeOf(cards, seat = 0) {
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

/**
 * What to say beside a rematch to a host who brought their own cards, and so may have changed them.
 * The page cannot see whether a file has changed, so the note does not claim that it has.
 */
export function sameCardsNote({ sets, seat }) {
  const isShipped = (set) => guide.sets.some(({ name }) => name === set);
  return seat === HOST && !sets.every(isShipped) && h("p", {}, SAME_CARDS);
}

export const deckList = (terms) => decksOf(terms).map((deck) => fold(deck.title, deck.gallery));
