// Drawing Mind Reading cards.

import { guide, terms } from "../data/server.js";
import { openDialog } from "../ui/controls.js";
import { h, picture, svg } from "../ui/dom.js";
import { isolated } from "../ui/words.js";

const LONG_NAME = 12;

// An id is a user's text, so it is never a key of a plain object.
export const cardOf = (id) => terms().cards.find((card) => card.id === id);
export const nameOf = (id) => (id ? isolated(cardOf(id).name) : "No card");
const emblem = (type) => picture(type, `emblem ${type}`);

/** The server chooses the parts. A card that an earlier release stored has none. */
function artOf({ id, type, art = [{ href: `#${type}-${id}` }] }) {
  const parts = art.map((part) => svg("use", part));
  const drawing = svg("svg", { viewBox: "0 0 120 84" }, parts);
  return svg("svg", { class: "art", "aria-hidden": "true" }, drawing);
}

/** Any card that the server has described, in play or not. */
export function cardFace(card) {
  const { name, type, text, flavor } = card;
  return h(
    "span",
    { class: ["card", type] },
    h("span", { class: ["title", name.length > LONG_NAME && "long"] }, h("bdi", {}, name)),
    artOf(card),
    h("span", { class: "type" }, emblem(type), type),
    h("span", { class: "text" }, text),
    flavor && h("span", { class: "flavor", dir: "auto" }, flavor),
  );
}

export const face = (id) =>
  id ? cardFace(cardOf(id)) : h("span", { class: "card empty" }, "No card");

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

function showCard(id) {
  const { name, type } = cardOf(id);
  const words = `It beats ${guide.beats[type]}s, and then does what it says.`;
  const contents = [h("div", { class: "showcase" }, face(id)), h("p", {}, words)];
  openDialog(isolated(name), contents, "narrow");
}

export const triangle = () =>
  h(
    "ul",
    { class: "triangle", "aria-label": "What beats what" },
    Object.entries(guide.beats).map(([type, prey]) =>
      h("li", {}, h("span", {}, emblem(type), `${type} beats `), h("span", {}, emblem(prey), prey)),
    ),
  );
