// Describing the page, and patching it to match. An element that is still wanted is never
// replaced, so it keeps the finger, the focus and whatever was typed into it.
// Text only ever goes in as text nodes, so no name can become markup.

import { RIGHT_TO_LEFT } from "./words.js";

const HTML = "http://www.w3.org/1999/xhtml";
const SVG = "http://www.w3.org/2000/svg";
const TEXT = "#text";
const PROPERTIES = ["value", "checked"]; // As attributes, these would set only a default.
const ISOLATED = "\u2068.*?\u2069";
const RIGHT_TO_LEFT_RUN = new RegExp(
  `${ISOLATED}|${RIGHT_TO_LEFT}(?:[ \u200c]+${RIGHT_TO_LEFT})*`,
  "gu",
);
const LEFT_TO_RIGHT_MARK = "\u200e";

const drawnFrom = new WeakMap(); // each node's latest description

/**
 * Describe an element. Children may be text, descriptions or lists; false and null are left out.
 * Besides HTML's attributes there are `onevent`, `class` as a list, `vars` for CSS variables,
 * and `key`, which tells an element from its siblings when its place among them does not.
 */
export const h = (tag, attributes, ...children) => describe(HTML, tag, attributes, children);
export const svg = (tag, attributes, ...children) => describe(SVG, tag, attributes, children);

export const picture = (id, kind) =>
  svg("svg", { class: kind, "aria-hidden": "true" }, svg("use", { href: `#${id}` }));

/** Make a node's contents match. If what had the focus is gone, the group around it takes it. */
export function render(node, ...children) {
  const focused = document.activeElement;
  const groups = node.contains(focused) ? groupsAround(focused) : null;
  patchChildren(node, placed(children));
  if (!groups || document.activeElement === focused) return;
  const heir = [focused, ...groups].find((each) => each.isConnected);
  (heir ?? document.querySelector("h1"))?.focus({ preventScroll: true });
}

function describe(space, tag, attributes, children) {
  const { key, ...rest } = attributes ?? {};
  return { space, tag, key, attributes: rest, children: placed(children) };
}

/** Flatten children, and name each by its place. One that is left out still takes up a place. */
function placed(children, path = "") {
  return children.flatMap((child, index) => {
    if (Array.isArray(child)) return placed(child, `${path}${index}.`);
    if (!child && child !== 0) return [];
    const described = child.tag ? child : { tag: TEXT, text: String(child) };
    const place = described.key === undefined ? index : `=${described.key}`;
    return [{ ...described, place: `${path}${place} ${described.tag}` }];
  });
}

function patchChildren(parent, children) {
  const wanted = new Set(children.map((child) => child.place));
  const kept = new Map();
  for (const node of [...parent.childNodes]) {
    const place = drawnFrom.get(node)?.place;
    if (wanted.delete(place)) kept.set(place, node);
    else node.remove();
  }
  let next = parent.firstChild;
  for (const child of children) {
    const node = kept.get(child.place) ?? create(child);
    kept.delete(child.place);
    if (node === next) next = next.nextSibling;
    else parent.insertBefore(node, next);
    patch(node, child);
  }
}

const create = ({ space, tag }) =>
  tag === TEXT ? document.createTextNode("") : document.createElementNS(space, tag);

function patch(node, now) {
  const before = drawnFrom.get(node) ?? { attributes: {}, children: [] };
  drawnFrom.set(node, now);
  if (now.tag === TEXT) {
    if (now.text !== before.text) node.data = inOrder(now.text, node.parentNode);
    return;
  }
  // Only a change of description is applied, so what the user has opened or typed is left alone.
  const changed = Object.keys({ ...before.attributes, ...now.attributes }).filter(
    (name) => before.attributes[name] !== now.attributes[name],
  );
  for (const name of changed.filter((each) => !PROPERTIES.includes(each))) {
    setAttribute(node, name, now.attributes[name]);
  }
  // An element that is described as empty may be rendered into by somebody else.
  if (now.children.length || before.children.length) patchChildren(node, now.children);
  for (const name of changed.filter((each) => PROPERTIES.includes(each))) {
    const value = now.attributes[name] ?? "";
    if (node[name] !== value) node[name] = value;
  }
}

function setAttribute(node, name, value) {
  if (name.startsWith("on")) {
    node[name] = value || null;
  } else if (name === "vars") {
    for (const [key, each] of Object.entries(value ?? {})) node.style.setProperty(`--${key}`, each);
  } else if (value === false || value === null || value === undefined) {
    node.removeAttribute(name);
  } else {
    node.setAttribute(name, value === true ? "" : [value].flat().filter(isShown).join(" "));
  }
}

const isShown = (value) => Boolean(value) || value === 0;

/**
 * Put a left-to-right mark after Arabic or Hebrew that is not isolated, as in a refusal. Otherwise
 * the numbers after it would be reordered.
 */
const inOrder = (text, parent) =>
  parent.localName === "bdi" ? text : text.replace(RIGHT_TO_LEFT_RUN, `$&${LEFT_TO_RIGHT_MARK}`);

function groupsAround(node) {
  const group = node.parentElement?.closest("[tabindex], dialog");
  return group ? [group, ...groupsAround(group)] : [];
}
