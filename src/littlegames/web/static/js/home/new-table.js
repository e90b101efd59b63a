// The form that opens a Mind Reading table.

import { addressOf, Draft, recall, remember } from "../data/memory.js";
import { guide } from "../data/server.js";
import { checkedSet, labelledStarts, newestVersion, unused } from "../data/shelf.js";
import { readCardFile, rowsLeftOut, sourceOf } from "../game/card-file.js";
import { DeckNote } from "../game/deck-note.js";
import { nameField, ruleFields, rulesIn } from "../game/rules.js";
import { gallery, setNameOf, sizeOf } from "../game/sets.js";
import { keeping, keepingChoice } from "../history/player.js";
import { claimSeat } from "../seats/seats.js";
import { button, field, fileField, fold, form, openDialog } from "../ui/controls.js";
import { h } from "../ui/dom.js";
import { capital, sentence } from "../ui/words.js";

const CLASSIC = "classic";
const FROM_FILE = "";
const WORKSHOP = "workshop "; // and then a set's id
const FRIEND = {
  id: "friend",
  title: "A friend",
  summary: "Joins by link or QR code, with no account",
};
const HOW_A_FRIEND_JOINS =
  "Take a seat, and you get a link and a QR code for your friend. They need no account.";

/** Have the form offer one of the workshop's sets. */
export function offerSet(id) {
  new Draft("table", {}).set({ mine: WORKSHOP + id, mineChosenAt: Date.now() });
}

export class NewTable {
  #loading = Promise.resolve();
  #fromWorkshop = new Map();

  /** `against` is "friend" or "computer". Without it, the form offers both. */
  constructor(page, onchange, against) {
    const blank = {
      name: recall("name") ?? "",
      opponent: recall("opponent") ?? guide.default_level,
      mine: CLASSIC, // Each side also has a file: a checked set, or `{ error }`.
      theirs: CLASSIC,
      apart: false,
      ...recall("their set"),
      ...guide.rules.mindreader,
    };
    Object.assign(this, { page, against });
    this.draft = new Draft("table", blank, onchange);
    this.values = this.draft.values;
    this.deckNote = new DeckNote(onchange);
    this.#askWorkshop();
    addEventListener("focus", () => this.#askWorkshop(), { signal: page.signal });
  }

  get #opponents() {
    return { friend: [FRIEND], computer: guide.levels }[this.against] ?? [...guide.levels, FRIEND];
  }

  /** The opponent that was chosen last if this form offers it, and otherwise a default. */
  get #opponent() {
    const offered = this.#opponents.map(({ id }) => id);
    return [this.values.opponent, guide.default_level, FRIEND.id].find((id) =>
      offered.includes(id),
    );
  }

  get #sides() {
    return this.values.apart ? ["mine", "theirs"] : ["mine"];
  }

  /**
   * The house rules to send. `basics` and `specials` are left out unless both decks are classic.
   */
  get #rules() {
    const rules = rulesIn(this.values, "mindreader");
    const { basics: _basics, specials: _specials, ...others } = rules;
    return this.#sides.every((side) => this.values[side] === CLASSIC) ? rules : others;
  }

  get #reshaped() {
    const usual = guide.rules.mindreader;
    const { basics = usual.basics, specials = usual.specials } = this.#rules;
    return basics !== usual.basics || specials !== usual.specials;
  }

  view() {
    const { draft, values } = this;
    const levels = this.#opponents.map((level) => this.#option(level));
    const apart = h("input", draft.checkbox("apart"));
    const rules = ruleFields("mindreader", this.#rules, draft);
    const [keepingNotice, keepingBox] = keepingChoice();
    return form(
      (data) => this.#open(keeping(data)),
      levels.length > 1
        ? h("fieldset", { class: "options" }, h("legend", {}, "Your opponent"), levels)
        : h("p", {}, HOW_A_FRIEND_JOINS),
      nameField("Your name", draft.field("name")),
      keepingNotice,
      this.#setChoice("mine", values.apart ? "Your cards" : "Cards"),
      h("label", { class: "rule" }, "Another deck for your opponent", apart),
      values.apart && this.#setChoice("theirs", "Your opponent's cards"),
      fold("House rules", [rules, this.#deckMade()], draft.fold("unfolded")),
      h("div", { class: "start" }, keepingBox, h("button", { class: "primary" }, "Take a seat")),
    );
  }

  #deckMade() {
    const sets = this.#sides.map((side) => this.#set(side));
    if (!this.values.unfolded || sets.some((set) => !set || set.error)) return null;
    const cards = this.#sides.map((side) => this.#asked(side));
    return this.deckNote.view({ game: "mindreader", rules: this.#rules, cards });
  }

  #option({ id, title, summary }) {
    const checked = id === this.#opponent;
    const radio = { ...this.draft.field("opponent"), type: "radio", value: id, checked };
    const words = h("span", {}, h("strong", {}, title), h("small", {}, summary));
    return h("label", { class: "option" }, h("input", { ...radio, required: true }), words);
  }

  #setChoice(side, label) {
    const options = guide.sets.map(({ name }) => h("option", { value: name }, capital(name)));
    const isChosen = (id) => this.values[side] === WORKSHOP + id;
    const drafts = labelledStarts()
      .filter(({ id, own }) => own || isChosen(id))
      .map(({ id, label }) => h("option", { value: WORKSHOP + id }, `Workshop: ${label}`));
    const oninput = ({ target }) =>
      this.draft.set({ [side]: target.value, [`${side}ChosenAt`]: Date.now() });
    const choice = { ...this.draft.field(side), oninput, onchange: () => this.#askWorkshop() };
    const fromFile = h("option", { value: FROM_FILE }, "From a file…");
    const file = fileField("A card table: CSV or a workbook", (chosen) => this.#load(side, chosen));
    return h(
      "div",
      { class: "set-choice" },
      field(label, h("select", choice, options, drafts, fromFile)),
      this.values[side] === FROM_FILE && file,
      h("div", { role: "status" }, aboutSet(this.#set(side), this.#reshaped)),
    );
  }

  /** The set that a side would play with. */
  #set(side) {
    if (this.values[side] === FROM_FILE) return this.values[`${side}File`];
    const choice = this.values[side];
    return this.#fromWorkshop.get(choice) ?? guide.sets.find(({ name }) => name === choice);
  }

  /** If the chosen set's file has been loaded again since it was chosen, choose the new version. */
  #chooseNewestVersions() {
    for (const side of ["mine", "theirs"]) {
      if (!this.values[side].startsWith(WORKSHOP)) continue;
      const id = this.values[side].slice(WORKSHOP.length);
      this.values[side] = WORKSHOP + newestVersion(id, this.values[`${side}ChosenAt`]);
    }
  }

  /** Fetch the chosen workshop sets afresh. The form keeps no copy, as any tab may edit them. */
  async #askWorkshop() {
    this.#chooseNewestVersions();
    const { mine, theirs } = this.values;
    for (const choice of [mine, theirs].filter((each) => each.startsWith(WORKSHOP))) {
      const set = await checkedSet(choice.slice(WORKSHOP.length)).catch((error) => ({
        error: error.message,
      }));
      this.#fromWorkshop.set(choice, { ...set, summary: `From the workshop: ${set.name}` });
      if (!this.page.left) this.draft.onchange();
    }
  }

  #load(side, file) {
    this.#loading = this.#loading.then(async () => {
      const set = await readCardFile(file, () => !this.page.left).catch((error) => ({
        error: error.message,
      }));
      const about = { name: setNameOf(file), summary: `Loaded ${sourceOf(file, set.sheet)}` };
      if (!this.page.left) this.draft.set({ [`${side}File`]: { ...set, ...about } });
    });
    return this.#loading;
  }

  /** A side's set as a request names it. */
  #asked(side) {
    const [choice, set] = [this.values[side], this.#set(side)];
    if (guide.sets.includes(set)) return choice;
    if (!set) throw new Error("choose the file that holds your cards");
    if (set.error && choice !== FROM_FILE) throw new Error(set.error);
    if (set.error)
      throw new Error("mend the file of cards and load it again, or pick another deck");
    return { name: set.name, text: set.text };
  }

  async #open(player) {
    await this.#loading;
    await this.#askWorkshop();
    const { name, apart, theirs, theirsFile, theirsChosenAt } = this.values;
    const opponent = this.#opponent;
    const cards = toldApart(this.#sides.map((side) => this.#asked(side)));
    const asked = { name, opponent, rules: this.#rules, cards, ...player };
    const seat = await claimSeat("tables", asked, `tables ${JSON.stringify(asked)}`);
    remember("name", name);
    if (this.against !== "friend") remember("opponent", opponent);
    remember("their set", { apart, theirs, theirsFile, theirsChosenAt });
    this.page.go(addressOf(seat));
  }
}

/** Two files may have one name and different cards. The second then gets a number. */
function toldApart([mine, theirs]) {
  if (!theirs) return [mine];
  if (!theirs.text || theirs.text === mine.text) return [mine, theirs];
  return [mine, { ...theirs, name: unused(theirs.name, [mine.name]) }];
}

function aboutSet(set, reshaped) {
  if (!set) return null;
  if (set.error) return h("p", { class: "problem" }, sentence(set.error));
  const show = () => openDialog(capital(set.name), gallery(set.cards));
  const size = reshaped ? "Your house rules change those numbers" : sizeOf(set.cards);
  const words = h("small", {}, sentence(set.summary), ` ${size}.`);
  return [h("div", { class: "about-set" }, words, button("See the cards", show)), rowsLeftOut(set)];
}
