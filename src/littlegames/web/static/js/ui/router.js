// The address is the page's state: `#/name/part/part?setting=value`. A new path opens a new
// page, and new settings are handed to the page that is open.

import { randomKey, recall, remember, TAB } from "../data/memory.js";
import { loadGuide, useTerms } from "../data/server.js";
import { button, heading, linkButton, notify, row } from "./controls.js";
import { h, render } from "./dom.js";
import { sentence } from "./words.js";

// Browsers ignore a page that rewrites its address more often than this.
const MOST_REWRITES = 10;
const REWRITE_PERIOD = 4000;

let current = null;

export const currentPage = () => current;

/** An address, leaving out the settings that have no value. */
export function address(path, settings = {}) {
  const given = Object.entries(settings).filter(([, value]) => (value ?? "") !== "");
  return given.length ? `#/${path}?${new URLSearchParams(given)}` : `#/${path}`;
}

function here() {
  const [, path, query] = location.hash.match(/^#?\/?([^?]*)\??(.*)$/);
  return { path, settings: Object.fromEntries(new URLSearchParams(query)) };
}

// An address that must wait for its rewrite is kept by the tab, for a reload or Back to find.
// It is filed under `history.state`, a key that names one step of the tab's history.
const waitingAddress = () => recall(`address ${history.state}`, TAB);

function rewrite(to) {
  history.replaceState(history.state ?? randomKey(4), "", to);
  remember(`address ${history.state}`, null, TAB);
}

/** All that a page may do to the window. None of it has any effect once the page is left. */
class Page {
  #rewrites = [];
  #timer;
  node = document.createElement("div");
  leaving = new AbortController();
  signal = this.leaving.signal;
  /** Called when Back, Forward or a link has changed the settings, but not the path. */
  onsettings = () => {};

  constructor({ path, settings }) {
    this.path = path;
    this.settings = settings;
  }

  /**
   * Whether this page has been left. The address changes a moment before the router hears of it.
   */
  get left() {
    return this.signal.aborted || here().path !== this.path;
  }

  /**
   * Show what `describe` returns. It is not called once the page is left, since it would look up
   * cards in another page's terms.
   */
  draw(describe) {
    if (!this.left) this.show(describe());
  }

  show(...children) {
    if (!this.left) render(this.node, children);
  }

  name(...titles) {
    if (!this.left) document.title = [...titles, "littlegames"].filter(Boolean).join(" · ");
  }

  notify(message) {
    if (!this.left) notify(message);
  }

  /** Do something that may be refused, and if it is, say why. */
  attempt(action) {
    return action().catch((error) => this.notify(error.message));
  }

  useTerms(terms) {
    if (!this.left) useTerms(terms);
  }

  go(to) {
    if (!this.left) location.hash = to;
  }

  /** Go on, and let Back skip this page. */
  redirect(to) {
    if (!this.left) location.replace(to);
  }

  /** A setting as a whole number from 0 to `most`. */
  number(name, most, otherwise = 0) {
    const value = Number.parseInt(this.settings[name], 10);
    return Number.isNaN(value) ? otherwise : Math.max(0, Math.min(most, value));
  }

  /** Write settings into the address, with no new step for Back. */
  note(changes) {
    this.settings = { ...this.settings, ...changes };
    clearTimeout(this.#timer);
    if (this.left) return;
    const now = performance.now();
    this.#rewrites = this.#rewrites.filter((then) => now - then < REWRITE_PERIOD);
    const to = address(this.path, this.settings);
    if (history.state && this.#rewrites.length >= MOST_REWRITES) {
      remember(`address ${history.state}`, to, TAB);
      this.#timer = setTimeout(() => this.note({}), this.#rewrites[0] + REWRITE_PERIOD - now);
    } else {
      this.#rewrites.push(now);
      rewrite(to);
    }
  }

  move(settings) {
    clearTimeout(this.#timer);
    this.settings = settings;
    this.onsettings();
  }
}

/** `pages` maps a path's first part to a function of the `Page` and the other parts. */
export function startRouter(pages, onopen) {
  async function route(event) {
    if (waitingAddress()) rewrite(waitingAddress());
    const place = here();
    for (const dialog of document.querySelectorAll("dialog")) dialog.close();
    notify();
    if (place.path === current?.path) return current.move(place.settings);
    const page = turnTo(place);
    const [name, ...parts] = place.path.split("/");
    try {
      await loadGuide();
      if (!page.left) await (pages.get(name) ?? pages.get(""))(page, ...parts);
    } catch (error) {
      page.show(failure(error));
    }
    if (page.left) return;
    if (event && document.activeElement === document.body) page.node.querySelector("h1")?.focus();
    onopen(page);
  }
  addEventListener("hashchange", route);
  addEventListener("click", dismissNotice, true);
  route();
}

/**
 * A notice is about the last thing that was tried, so the next press takes it away. If that
 * fails as well, it puts up a notice of its own. A double click counts as one press.
 */
function dismissNotice({ target, detail }) {
  if (detail < 2 && target.closest("button, a")) notify();
}

function turnTo(place) {
  current?.leaving.abort();
  current = new Page(place);
  current.name();
  useTerms(null);
  document.querySelector("main").replaceChildren(current.node);
  return current;
}

const failure = (error) =>
  h(
    "section",
    { key: "failure", class: "panel narrow" },
    heading("That did not work"),
    h("p", { role: "alert" }, sentence(error.message)),
    row(
      linkButton("Back to the games", "#/", "primary"),
      button("Try again", () => location.reload()),
    ),
  );
