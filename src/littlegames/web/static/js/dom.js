// Building the page. Text only ever goes in as text nodes, so no name can become markup.

function build(node, attributes, children) {
  for (const [name, value] of Object.entries(attributes ?? {})) {
    if (name.startsWith("on")) node.addEventListener(name.slice(2), value);
    else if (name === "vars") Object.entries(value).forEach(([key, each]) => node.style.setProperty(`--${key}`, each));
    else if (name === "class") node.setAttribute(name, [value].flat().filter(Boolean).join(" "));
    else if (value !== false && value != null) node.setAttribute(name, value === true ? "" : value);
  }
  node.append(...present(children));
  return node;
}

const present = (children) => children.flat(Infinity).filter((child) => child || child === 0);

export const h = (tag, attributes, ...children) => build(document.createElement(tag), attributes, children);
export const svg = (tag, attributes, ...children) =>
  build(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);

export const picture = (id, kind) =>
  svg("svg", { class: kind, "aria-hidden": "true" }, svg("use", { href: `#${id}` }));

export const button = (label, onclick, kind) =>
  h("button", { type: "button", class: kind, "data-key": label, onclick }, label);

const controlIn = (node, key) => [...node.querySelectorAll("[data-key]")].find((control) => control.dataset.key === key);

/** Replace a node's contents. The keyboard stays on the control with the same key, or the first. */
export function fill(node, ...children) {
  const focused = node.contains(document.activeElement) ? document.activeElement : null;
  node.replaceChildren(...present(children));
  if (!focused || node.contains(document.activeElement)) return;
  (controlIn(node, focused.dataset.key) ?? node.querySelector("[data-key]"))?.focus({ preventScroll: true });
}

export function announce(...sentences) {
  const log = document.querySelector("#announcer");
  log.append(h("p", {}, present(sentences).join(" ")));
  while (log.children.length > 5) log.firstChild.remove();
}

export function openDialog(title, ...contents) {
  const close = button("Close", () => dialog.close(), "quiet");
  const opener = document.activeElement?.dataset.key;
  function onclose() {
    dialog.remove();
    if (document.activeElement !== document.body) return;
    // The control that opened it has been redrawn meanwhile, or is gone.
    (controlIn(document, opener) ?? document.querySelector("h1"))?.focus();
  }
  const dialog = h("dialog", { "aria-label": title, onclose },
    h("div", { class: "spread" }, h("h2", {}, title), close), contents);
  document.body.append(dialog);
  dialog.showModal();
  return dialog;
}

export function confirmFirst(title, warning, label, action) {
  const agree = () => (dialog.close(), action());
  const dialog = openDialog(title, h("p", {}, warning), button(label, agree, "primary"));
  dialog.classList.add("narrow");
}

/** A form that is sent once at a time, and shows a refusal without losing what was typed. */
export function form(submit, ...contents) {
  const problem = h("p", { class: "problem", role: "alert" });
  let busy = false;
  async function onsubmit(event) {
    event.preventDefault();
    if (busy) return;
    busy = true;
    try {
      await submit(new FormData(event.target));
    } catch (error) {
      problem.textContent = sentence(error.message);
    }
    busy = false;
  }
  // A field that is folded away cannot show why it is wrong.
  const node = h("form", { onsubmit }, contents, problem);
  node.addEventListener("invalid", (event) => event.target.closest("details")?.setAttribute("open", ""), true);
  return node;
}

export const capital = (text) => text.charAt(0).toUpperCase() + text.slice(1);
export const sentence = (text) => capital(text).replace(/\.?$/, ".");
export const count = (number, one, many = `${one}s`) => `${number} ${number === 1 ? one : many}`;
export const percent = (share) => `${Math.round(100 * share)}%`;
export const stillness = () => matchMedia("(prefers-reduced-motion: reduce)").matches;
