// The card workshop. `?set=` names the set that the work began from, and the tab keeps a draft
// for each, so that turning to another loses nothing.

import { Draft, randomKey } from "../data/memory.js";
import { askAbout, download, guide } from "../data/server.js";
import { setNameOf } from "../game/sets.js";
import { NewTable, offerSet } from "../home/new-table.js";
import { announce, confirmFirst, openDialog } from "../ui/controls.js";
import { address } from "../ui/router.js";
import { capital } from "../ui/words.js";
import { CardDraft } from "./card-draft.js";
import { workshopView } from "./workshop-view.js";

const START_AGAIN = {
  question: "Start again?",
  warning: "Your changes to this set's cards will be lost.",
  answer: "Yes, start again",
};

export const workshopPage = (page) => new Workshop(page);

class Workshop {
  fileProblem = "";
  #loading = null; // the file that was chosen last

  constructor(page) {
    this.page = page;
    page.name("Card workshop");
    this.shelf = new Draft("workshop", { files: [], latest: guide.sets[0].name });
    page.onsettings = () => this.#open();
    page.signal.addEventListener("abort", () => this.draft.close());
    this.#open();
  }

  /** The sets to start from: those that are shipped, and the files that this tab has loaded. */
  get starts() {
    const shipped = guide.sets.map(({ name, cards }) => ({
      id: name,
      title: capital(name),
      name: `my ${name}`,
      cards,
    }));
    return [...shipped, ...this.shelf.values.files];
  }

  draw() {
    this.page.show(workshopView(this));
  }

  turnTo(set) {
    this.page.go(address("workshop", { set }));
  }

  async load(file) {
    this.#loading = file;
    const { cards, message } = await askAbout("sets", file).catch((error) => error);
    if (this.#loading !== file || this.page.left) return;
    this.fileProblem = message ?? "";
    if (!cards) return this.draw();
    const { files } = this.shelf.values;
    const id = `file-${randomKey(4)}`;
    const title = `File ${files.length + 1}: ${file.name}`;
    this.shelf.set({ files: [...files, { id, title, name: setNameOf(file), cards }] });
    this.turnTo(id);
  }

  add() {
    if (this.draft.inSet.length >= guide.card_limits.kinds) {
      return this.page.notify(`a set has at most ${guide.card_limits.kinds} kinds of card`);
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

  /** As in a spreadsheet, Enter goes down a column. It ends at the buttons. */
  step(event) {
    const { key, target, shiftKey, isComposing } = event;
    if (key !== "Enter" || isComposing || !target.matches("input")) return;
    event.preventDefault();
    const column = [...this.#all(`[name=${target.name}]`), ...this.#all(".add-card")];
    const next = column[column.indexOf(target) + (shiftKey ? -1 : 1)];
    next?.focus();
    next?.select?.();
  }

  play() {
    this.#ifSound(({ text, cards }) => {
      const { name } = this.draft;
      offerSet({ name, summary: `From the workshop: ${name}`, text, cards });
      const table = new NewTable(this.page, () => dialog.show(table.view()));
      const dialog = openDialog("Play this set", table.view(), "play-set");
    });
  }

  download() {
    this.#ifSound(({ text }) => download(`${this.draft.name}.csv`, text, "text/csv"));
  }

  #ifSound(action) {
    this.draft.whenChecked((answer) => {
      if (answer.text) return action(answer);
      this.#all("[aria-invalid=true], .set-problem")[0].focus();
    });
  }

  #all(selector) {
    return [...this.page.node.querySelectorAll(selector)];
  }

  #open() {
    const wanted = this.page.settings.set ?? this.shelf.values.latest;
    const start = this.starts.find(({ id }) => id === wanted) ?? this.starts[0];
    if (start.id !== wanted) this.page.notify("this tab does not hold that set; load its file");
    if (start.id !== this.page.settings.set) this.page.note({ set: start.id });
    this.shelf.set({ latest: start.id });
    this.draft?.close();
    this.draft = new CardDraft(start, () => this.draw());
    this.fileProblem = "";
    this.draw();
  }
}
