// Drawing Mind Reading cards.

import { guide, terms } from "../data/server.js";
import { openDialog } from "../ui/controls.js";
import { h, picture, svg } from "../ui/dom.js";
import { capital, count, isolated } from "../ui/words.js";

const TYPES = ["attack", "block", "throw"];
const LONG_NAME = 12;
const LONG_TEXT = 110; // characters; a card with more is wider, and has a line for each clause

// An id is a user's text, so it is never a key of a plain object.
export const cardOf = (id) => terms().cards.find((card) => card.id === id);
export const nameOf = (id) => (id ? isolated(cardOf(id).name) : "No card");
export const emblem = (type) => picture(type, `emblem ${type}`);

/**
 * A card's picture: its icon, or else the parts that the server chose. A card that an earlier
 * release stored lists no parts.
 */
function artOf({ id, type, icon, art = [{ href: `#${type}-${id}` }] }) {
  const parts = icon
    ? svg("text", { class: "icon", x: 60, y: 42 }, icon)
    : art.map((part) => svg("use", part));
  const drawing = svg("svg", { viewBox: "0 0 120 84" }, parts);
  return svg("svg", { class: "art", "aria-hidden": "true" }, drawing);
}

/**
 * A card's text in pieces, with `mark(holds)` after each of its conditions.
 * `conditions` tells, by the words of each, whether it holds now.
 */
export function markedText(text, conditions, mark) {
  return text
    .split(/(?=[,;] )/)
    .map((piece) => [piece, conditions[piece.replace(/^[,;] /, "")]])
    .flatMap(([piece, holds]) => (typeof holds === "boolean" ? [piece, " ", mark(holds)] : piece));
}

const conditionMark = (holds) =>
  h("span", { class: ["condition", holds && "met"] }, holds ? "✓ met" : "✗ not met");

/** A card's title. Its font is sized by its longest word, so that no word is broken. */
function title(name) {
  const letters = Math.max(...name.split(/[\s-]/).map((word) => [...word].length));
  const attributes = { class: ["title", name.length > LONG_NAME && "long"], vars: { letters } };
  return h("span", attributes, h("bdi", { class: "card-name" }, name));
}

/** Draw a card, whether or not it is in play. Only a card in the hand has `conditions`. */
export function cardFace(card, conditions = {}) {
  const { name, type, text, flavor } = card;
  const isWordy = text.length > LONG_TEXT;
  const lines = isWordy ? text.match(/[^;]+(; )?/g) : [text]; // Each keeps its semicolon.
  const line = (words) => h("span", {}, markedText(words, conditions, conditionMark));
  return h(
    "span",
    { class: ["card", type, isWordy && "wordy"] },
    title(name),
    artOf(card),
    h("span", { class: "type" }, emblem(type), type),
    h("span", { class: "text" }, lines.map(line)),
    flavor && h("span", { class: "flavor", dir: "auto" }, flavor),
  );
}

export const face = (id, conditions) =>
  id ? cardFace(cardOf(id), conditions) : h("span", { class: "card empty" }, "No card");

export const back = () => h("span", { class: "card back" }, picture("back", "art"));

export function copiesOf(ids) {
  const copies = new Map();
  for (const id of ids) copies.set(id, (copies.get(id) ?? 0) + 1);
  return [...copies];
}

/** A card's name, which opens the whole card. */
export function chip(id, copies = 1) {
  if (!id) return h("span", { class: "chip" }, nameOf(id));
  const { name, type, text } = cardOf(id);
  const attributes = {
    key: id,
    type: "button",
    class: ["chip", type],
    title: `${type}: ${text}`,
    onclick: () => showCard(id),
  };
  const label = h("span", {}, h("bdi", {}, name), copies > 1 && ` ×${copies}`);
  return h("button", attributes, emblem(type), label);
}

export function chips(ids) {
  const order = terms().cards.map((card) => card.id);
  const sorted = [...ids].sort((a, b) => order.indexOf(a) - order.indexOf(b));
  const shown = copiesOf(sorted).map(([id, copies]) => chip(id, copies));
  return h("span", { class: "chips" }, ids.length ? shown : "none");
}

/** How many of these cards are of each type, such as "4 attacks". */
export function typeTotals(ids) {
  const total = (type) => ids.filter((id) => cardOf(id).type === type).length;
  const totals = TYPES.map((type) => h("span", {}, emblem(type), count(total(type), type), " "));
  return h("span", { class: "totals" }, totals);
}

function showCard(id) {
  const { name, type, keywords = [] } = cardOf(id);
  const beats = `It beats ${guide.beats[type]}s`;
  // A keyword can make a card act without winning, or change what it beats.
  const words = keywords.length
    ? [h("p", {}, `${beats}.`), keywordList(keywords)]
    : h("p", {}, `${beats}, and then does what it says.`);
  openDialog(isolated(name), [h("div", { class: "showcase" }, face(id)), words], "narrow");
}

/** The keywords of the cards in play. The classic cards have none. */
export const keywordsInPlay = () => Object.keys(terms().keywords ?? {});

export function keywordList(words) {
  const entry = (word) => [h("dt", {}, capital(word)), h("dd", {}, terms().keywords[word])];
  return h("dl", { class: "keywords" }, words.map(entry));
}

/** A player's shield, power and poison as text such as "Shield 3", without those at zero. */
export const countersOf = (counters = {}) =>
  Object.entries(counters)
    .filter(([, amount]) => amount > 0)
    .map(([name, amount]) => ({ name, words: `${capital(name)} ${amount}` }));

export const counterBadges = (counters) =>
  countersOf(counters).map(({ name, words }) =>
    h("span", { key: name, class: ["counter", name], title: terms().keywords?.[name] }, words),
  );

export const triangle = () =>
  h(
    "ul",
    { class: "triangle", "aria-label": "What beats what" },
    Object.entries(guide.beats).map(([type, prey]) =>
      h("li", {}, h("span", {}, emblem(type), `${type} beats `), h("span", {}, emblem(prey), prey)),
    ),
  );
