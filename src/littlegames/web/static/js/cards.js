// Drawing Mind Reading cards.

import { button, h, openDialog, picture } from "./dom.js";
import { guide } from "./server.js";

export const nameOf = (id) => (id ? guide.card[id].name : "No card");
export const emblem = (type) => picture(type, `emblem ${type}`);

export function face(id) {
  if (!id) return h("span", { class: "card empty" }, "No card");
  const { name, type, text } = guide.card[id];
  return h("span", { class: ["card", type] },
    h("span", { class: "title" }, name),
    picture(id, "art"),
    h("span", { class: "type" }, emblem(type), type),
    h("span", { class: "text" }, text));
}

export const back = () => h("span", { class: "card back" }, picture("back", "art"));

export function copiesOf(ids) {
  const copies = new Map();
  for (const id of ids) copies.set(id, (copies.get(id) ?? 0) + 1);
  return [...copies];
}

/** A card's name, which opens the whole card. */
export function chip(id, copies = 1) {
  if (!id) return h("span", { class: "chip" }, nameOf(id));
  const { name, type, text } = guide.card[id];
  const node = button(name, () => showCard(id), ["chip", type]);
  node.prepend(emblem(type));
  node.append(copies > 1 ? ` ×${copies}` : "");
  node.title = `${type}: ${text}`;
  return node;
}

export function chips(ids) {
  const order = guide.cards.map((card) => card.id);
  const sorted = [...ids].sort((a, b) => order.indexOf(a) - order.indexOf(b));
  return h("span", { class: "chips" }, ids.length ? copiesOf(sorted).map((pair) => chip(...pair)) : "none");
}

function showCard(id) {
  const { name, type } = guide.card[id];
  const words = `It beats ${guide.beats[type]}s, and then does what it says.`;
  openDialog(name, h("div", { class: "showcase" }, face(id)), h("p", {}, words)).classList.add("narrow");
}

export const triangle = () =>
  h("ul", { class: "triangle", "aria-label": "What beats what" },
    Object.entries(guide.beats).map(([type, prey]) =>
      h("li", {}, emblem(type), `${type} beats `, emblem(prey), prey)));
