// The card workshop. `?set=` names one of the shelf's sets, and `?cards=` brings a new one.

import { recall, remember } from "../data/memory.js";
import { ask, download, guide } from "../data/server.js";
import { adoptTabDrafts, discard, keepOnShelf, shelve, startOf, starts } from "../data/shelf.js";
import { readCardFile, sourceOf } from "../game/card-file.js";
import { setNameOf } from "../game/sets.js";
import { NewTable, offerSet } from "../home/new-table.js";
import { sharedLink } from "../seats/sharing.js";
import { announce, aside, bringIntoView, confirmFirst, openDialog } from "../ui/controls.js";
import { address } from "../ui/router.js";
import { CardDraft } from "./card-draft.js";
import { Place } from "./place.js";
import { pack, unpack } from "./set-link.js";
import { printSheet } from "./sheet.js";
import { Suggester } from "./text-box.js";
import { workshopView } from "./workshop-view.js";

const START_AGAIN = {
  question: "Start again?",
  warning: "Your changes to this deck's cards will be lost.",
  answer: "Yes, start again",
};
const DELETE = {
  question: "Delete this deck?",
  warning: "This browser will forget the deck and your changes to it.",
  answer: "Yes, delete it",
};
const ABOUT_LINK =
  "The link holds the whole deck as it is now, with its notes. Later edits need a new link.";
const NOT_HERE =
  "this browser does not hold that deck; load its file, or ask for the link from Share";

export async function workshopPage(page) {
  adoptTabDrafts();
  const shop = new Workshop(page);
  page.onsettings = () => page.attempt(() => shop.open());
  await shop.open();
}

class Workshop {
  fileProblem = "";
  waiting = ""; // what to say while the server has yet to answer
  suggester = new Suggester(() => {
    if (!this.page.left) this.draw();
  });
  #loading = null; // the file that was chosen last
  #cause = null; // the error message that was last brought into view

  constructor(page) {
    this.page = page;
    this.place = new Place(page);
    page.name("Card workshop");
    page.signal.addEventListener("abort", () => this.draft?.close());
    // Another tab may change the set, also while this one is put away for Back.
    const options = { signal: page.signal };
    addEventListener(
      "storage",
      ({ key }) => key?.endsWith(this.draft?.kept.key) && this.#take(),
      options,
    );
    addEventListener("pageshow", ({ persisted }) => persisted && this.#take(), options);
  }

  async open() {
    const { settings } = this.page;
    const set = settings.cards ? await this.#receive(settings.cards) : settings.set;
    if (this.page.left || this.page.settings !== settings) return;
    const start = startOf(set) ?? startOf(recall("latest set")) ?? starts()[0];
    if (set && set !== start.id) this.page.notify(NOT_HERE);
    this.page.note({ set: start.id, cards: null });
    remember("latest set", start.id);
    this.fileProblem = "";
    this.#take();
    this.place.restore();
  }

  draw() {
    this.page.show(workshopView(this));
    this.showCause();
  }

  /** Scroll the focused box's error message into view, or it could lie under the bar of buttons. */
  showCause() {
    const cause = document.getElementById(document.activeElement.getAttribute("aria-describedby"));
    if (cause !== this.#cause) bringIntoView(cause);
    this.#cause = cause;
  }

  turnTo(set) {
    this.page.go(address("workshop", { set }));
  }

  async load(file) {
    this.#loading = file;
    const isWanted = () => this.#loading === file && !this.page.left;
    const reading = readCardFile(file, isWanted).catch((error) => error);
    const { cards, sheet, left_out, message } = await this.#waitFor("Reading the file…", reading);
    if (!isWanted()) return;
    this.fileProblem = message ?? "";
    if (cards) {
      const title = `File: ${sourceOf(file, sheet)}`;
      this.turnTo(shelve({ title, name: setNameOf(file), cards, sheet, left_out }));
    }
    this.draw();
  }

  add() {
    const { kinds } = guide.card_limits;
    if (this.draft.inSet.filter(({ cells }) => Number(cells.copies)).length >= kinds) {
      return this.page.notify(`a deck has at most ${kinds} kinds of card`);
    }
    this.draft.add();
    const name = this.#all("[name=name]").at(-1);
    name.focus();
    name.select();
  }

  setRemoved(row, removed) {
    this.draft.setRemoved(row, removed);
    announce(row.cells.name, removed ? "is removed." : "is back.");
  }

  startAgain() {
    confirmFirst(START_AGAIN, () => this.draft.startAgain());
  }

  delete() {
    confirmFirst(DELETE, () => {
      discard(this.draft.start.id);
      this.page.redirect(address("workshop"));
    });
  }

  /** As in a spreadsheet, Enter goes down a column. It ends at the buttons. */
  step(event) {
    const { key, target, shiftKey, isComposing } = event;
    if (key !== "Enter" || isComposing || !target.matches("input, [name=text]")) return;
    event.preventDefault();
    const column = [...this.#all(`[name=${target.name}]`), ...this.#all(".add-card")];
    const next = column[column.indexOf(target) + (shiftKey ? -1 : 1)];
    next?.focus();
    next?.select?.();
  }

  play() {
    this.#ifSound(() => {
      keepOnShelf(this.draft.start);
      offerSet(this.draft.start.id);
      const table = new NewTable(this.page, () => dialog.show(table.view()));
      const dialog = openDialog("Play this deck", table.view(), "play-set");
    });
  }

  download() {
    this.#ifSound(({ text }) => download(`${this.draft.name}.csv`, text, "text/csv"));
  }

  print() {
    this.#ifSound(async ({ text }) => {
      const { name } = this.draft;
      const { html } = await this.#waitFor("Making the sheet…", ask("sets/sheet", { name, text }));
      if (!this.page.left) printSheet(name, html);
    });
  }

  share() {
    this.#ifSound(async ({ text }) => {
      const cards = await pack(this.draft.name, text);
      const { links, reach } = await this.#waitFor("Making the link…", ask("sets/links"));
      if (this.page.left) return;
      for (const each of links) each.link += `?cards=${cards}`;
      const show = () =>
        dialog.show([
          aside(ABOUT_LINK),
          sharedLink("Link to this deck", null, { links, reach }, show),
        ]);
      const dialog = openDialog("Share this deck", null, "narrow");
      show();
    });
  }

  #ifSound(action) {
    this.draft.whenChecked((answer) => {
      if (document.querySelector("dialog")) return; // An earlier press has been answered.
      if (answer.text) return this.page.attempt(async () => action(answer));
      this.#all("[aria-invalid=true], .set-problem")[0].focus();
      this.showCause();
    });
  }

  #waitFor(words, answer) {
    const say = (waiting) => {
      this.waiting = waiting;
      if (!this.page.left) this.draw();
    };
    say(words);
    return answer.finally(() => say(""));
  }

  #all(selector) {
    return [...this.page.node.querySelectorAll(selector)];
  }

  async #receive(packed) {
    const { name, cards } = await unpack(packed);
    const short = [...name].slice(0, guide.longest_name).join("");
    return shelve({ title: "From a link", name: short, cards });
  }

  /** Take up the address's set, as it is stored now. */
  #take() {
    const start = startOf(this.page.settings.set);
    if (!start) return this.page.redirect(address("workshop"));
    this.draft?.close();
    this.draft = new CardDraft(start, () => this.draw());
    this.draw();
  }
}
