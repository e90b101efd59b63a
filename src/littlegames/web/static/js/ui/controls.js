// Buttons, panels, forms, dialogs and notices.

import { h, render } from "./dom.js";
import { sentence } from "./words.js";

const DOUBLE_TAP_TIME = 400;
const DOUBLE_TAP_REACH = 24;
const MOST_ANNOUNCED = 5;

const repeats = new WeakSet(); // clicks that were the second half of a double click or tap

/**
 * A button. Its label is its key, so a new label makes a new element, and a click that is being
 * held cannot change its meaning.
 */
export const button = (label, onclick, kind) =>
  h("button", { key: label, type: "button", class: kind, onclick }, label);

export const linkButton = (label, href, kind) =>
  h("a", { key: label, class: ["button", kind], href }, label);

export const downloadLink = (label, path) =>
  h("a", { class: "button", href: `api/${path}`, download: true }, label);

export const toggle = (label, on, onclick) =>
  h("button", { "aria-pressed": String(on), onclick }, label);

export const panel = (title, contents, kind) =>
  h("section", { key: kind, class: ["panel", kind] }, h("h2", { tabindex: -1 }, title), contents);

export const fold = (title, contents, attributes) =>
  h("details", attributes, h("summary", {}, title), contents);

export const field = (label, control, kind) =>
  h("label", { class: ["field", kind] }, label, control);

/** `load` is given the file, and shows any problem in the same panel or form. */
export function fileField(label, load) {
  async function onchange({ target }) {
    if (!target.files.length) return;
    await load(target.files[0]);
    target.value = ""; // so that the same file, once mended, can be chosen again
    bringIntoView(target.closest("form, .panel")?.querySelector(".problem:not(:empty)"));
  }
  return field(label, h("input", { type: "file", onchange }));
}

export const problem = (message) => h("p", { class: "problem", role: "alert" }, sentence(message));
export const row = (...contents) => h("div", { class: "row" }, contents);
export const aside = (words) => h("p", { class: "aside" }, words);
export const items = (lines) => lines.map((line) => h("li", {}, line));
export const heading = (...words) => h("h1", { tabindex: -1 }, words);
export const paragraphs = (lines) => lines.map((line) => h("p", {}, line));

export const wantsStillness = () => matchMedia("(prefers-reduced-motion: reduce)").matches;

export function bringIntoView(node, block = "nearest") {
  node?.scrollIntoView({ block, behavior: wantsStillness() ? "instant" : "smooth" });
}

/** Whether a click is the second half of a double click or tap. */
export const isRepeat = (event) => repeats.has(event);

/** The second half of a double click or tap is dropped if it lands on another control. */
export function guardDoubleClicks() {
  let last = null;
  let touched = false;
  function guard(event) {
    if (!event.detail) return; // A click that comes from the keyboard has no count.
    const control = event.target.closest("button, a, summary");
    const repeated = event.detail > 1 || (touched && last && isDoubleTap(last.event, event));
    if (repeated) repeats.add(event);
    if (repeated && control && control !== last?.control) {
      event.preventDefault();
      event.stopPropagation();
    } else {
      last = { control, event };
    }
  }
  addEventListener("pointerdown", (event) => (touched = event.pointerType === "touch"), true);
  addEventListener("click", guard, true);
}

const isDoubleTap = (first, second) =>
  second.timeStamp - first.timeStamp < DOUBLE_TAP_TIME &&
  Math.hypot(second.clientX - first.clientX, second.clientY - first.clientY) < DOUBLE_TAP_REACH;

/** A form that is sent once at a time, and shows a refusal without losing what was typed. */
export function form(submit, ...contents) {
  async function onsubmit(event) {
    event.preventDefault();
    const node = event.currentTarget;
    const refusal = node.lastElementChild;
    if (node.hasAttribute("aria-busy")) return;
    node.setAttribute("aria-busy", "true");
    try {
      await submit(new FormData(node));
      render(refusal);
    } catch (error) {
      render(refusal, sentence(error.message));
      bringIntoView(refusal);
    }
    node.removeAttribute("aria-busy");
  }
  return h("form", { onsubmit }, contents, problem(""));
}

/** Show a dialog. Returns its node, and `show`, which draws new contents in it. */
export function openDialog(title, contents, kind = "") {
  const node = document.createElement("dialog");
  const close = button("Close", () => node.close(), "quiet");
  const top = h("div", { class: "spread" }, h("h2", {}, title), close);
  const show = (now) => render(node, top, h("div", { class: "contents", tabindex: 0 }, now));
  node.className = kind;
  node.setAttribute("aria-label", title);
  node.addEventListener("close", () => {
    node.remove();
    // The control that opened it may be gone.
    if (document.activeElement === document.body) document.querySelector("h1")?.focus();
  });
  node.addEventListener("click", ({ target, detail }) => {
    if (target === node && detail === 1) node.close(); // the backdrop
  });
  show(contents);
  document.body.append(node);
  node.showModal();
  return { node, show };
}

export function confirmFirst({ question, warning, answer }, action) {
  function agree() {
    dialog.node.close();
    action();
  }
  const contents = [h("p", {}, warning), button(answer, agree, "primary")];
  const dialog = openDialog(question, contents, "narrow");
}

/** Show a notice over the page until it is tapped, or replaced. With no message, take it away. */
export function notify(message) {
  const words = message && h("span", {}, sentence(message));
  const notice = h("div", { onclick: () => notify() }, words, button("Dismiss", null, "quiet"));
  render(document.querySelector("#notice"), message && notice);
}

/** Say something to a screen reader. */
export function announce(...sentences) {
  const log = document.querySelector("#announcer");
  const line = document.createElement("p");
  line.textContent = sentences.flat(Infinity).filter(Boolean).join(" ");
  log.append(line);
  while (log.children.length > MOST_ANNOUNCED) log.firstChild.remove();
}
