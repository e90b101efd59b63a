// What the card workshop shows. `shop` is the `Workshop` of workshop.js.

import { guide } from "../data/server.js";
import { isShipped, labelledStarts } from "../data/shelf.js";
import { rowsLeftOut } from "../game/card-file.js";
import { cardFace } from "../game/cards.js";
import { sizeOf } from "../game/sets.js";
import {
  aside,
  button,
  field,
  fileField,
  fold,
  heading,
  items,
  problem,
  row,
} from "../ui/controls.js";
import { h } from "../ui/dom.js";
import { capital, count, isolated, sentence } from "../ui/words.js";
import { pickIcon } from "./icons.js";

const LABELS = {
  name: "Name",
  type: "Type",
  copies: "Copies",
  text: "What it does",
  icon: "Icon",
  flavor: "Flavor",
  notes: "Notes",
};
const MEANINGS = {
  copies: "How many are in each deck. With none, the card stays in the file but is not dealt.",
  icon: "One emoji, which is the card's picture.",
  flavor: "Words on the card that do nothing.",
  notes: "They are kept in the file and the link, but are not on the card.",
};
const EXAMPLE = "2 damage; if it loses, 1 damage";
const INTRODUCTION = `Say what each card does, as in “${EXAMPLE}”. It is drawn as you type, and this browser keeps your work.`;
const UNSAVED = "This browser cannot store your work. Download it before you leave.";
const KEYS =
  "While wordings are suggested, the arrow keys choose one, Enter takes it and Escape hides them. " +
  "Otherwise Enter moves to the same box of the next card, and Shift+Enter back.";

export function workshopView(shop) {
  const { draft } = shop;
  const benches = draft.rows.map((each, place) => cardRow(shop, each, place));
  const events = {
    onkeydown: (event) => shop.step(event),
    onkeyup: () => shop.showCause(),
    onclick: () => shop.showCause(),
  };
  const ways = row(
    !isShipped(draft.start.id) && button("Delete", () => shop.delete(), "quiet"),
    button("Start again", () => shop.startAgain(), "quiet"),
  );
  const status = h("div", { role: "status" }, verdict(shop), draft.kept.unsaved && bad(UNSAVED));
  const uses = row(
    button("Play this deck", () => shop.play(), "primary"),
    button("Download", () => shop.download()),
    button("Print", () => shop.print()),
    button("Share", () => shop.share()),
  );
  return h(
    "div",
    { class: "workshop" },
    h("div", { class: "topline spread" }, heading("Card workshop"), ways),
    aboutSet(shop),
    h("div", { key: draft.start.id, class: "benches", ...events }, benches),
    button("Add a card", () => shop.add(), "add-card"),
    h("div", { class: "panel spread verdict" }, status, uses),
  );
}

function listedAs({ id, title, label, own }) {
  if (!own) return title;
  return `${isolated(label)} (${isShipped(id) ? `draft of ${title}` : title})`;
}

function aboutFile(start) {
  const sheet = start.sheet && h("p", {}, `Read from the sheet “${isolated(start.sheet)}”.`);
  return [sheet, rowsLeftOut(start)];
}

function aboutSet(shop) {
  const { start, kept } = shop.draft;
  const sets = labelledStarts();
  if (!sets.some(({ id }) => id === start.id)) sets.push(start); // Another tab has deleted it.
  const options = sets.map((set) => h("option", { key: set.id, value: set.id }, listedAs(set)));
  const choice = { value: start.id, onchange: ({ target }) => shop.turnTo(target.value) };
  const name = { ...kept.field("name"), name: "set", maxlength: guide.longest_name };
  return h(
    "section",
    { class: "panel" },
    h("p", {}, INTRODUCTION),
    h(
      "div",
      { class: "set-fields" },
      field("Start from", h("select", choice, options)),
      fileField("Or from a card table or workbook", (file) => shop.load(file)),
      field("Name of your deck", h("input", { ...name, autocomplete: "off" })),
    ),
    problem(shop.fileProblem),
    h("div", { role: "status" }, aboutFile(sets.find(({ id }) => id === start.id))),
    legend(),
  );
}

function legend() {
  const { triggers, conditions, actions } = guide.wordings;
  const entry = (term, meaning) => [h("dt", {}, term), h("dd", {}, meaning)];
  const listed = (wordings) =>
    h("ul", { class: "wordings" }, items(wordings.map(({ words }) => words)));
  const clauses =
    "An action, such as “2 damage”, happens when the card wins. Put a trigger or a condition " +
    "before it to change that, as in “if it loses, 1 damage”. A card can have up to " +
    `${guide.card_limits.clauses} such parts, with semicolons between them. Below, N stands for ` +
    "a number. A block returns to your hand unless it says “does not return”.";
  const entries = [
    entry(LABELS.text, clauses),
    entry("Triggers", listed(triggers)),
    entry("Conditions", listed(conditions)),
    entry("Actions", listed(actions)),
    Object.entries(MEANINGS).map(([column, meaning]) => entry(LABELS[column], meaning)),
  ];
  return fold("What a card can say", [h("dl", {}, entries), aside(KEYS)], { class: "legend" });
}

function cardRow(shop, row, place) {
  const name = row.cells.name.trim() || `Card ${place + 1}`;
  const group = { key: row.key, role: "group", "aria-label": name, tabindex: -1 };
  if (row.removed) {
    const words = h("p", {}, h("bdi", {}, name), " is removed.");
    const putBack = button("Put it back", () => shop.setRemoved(row, false));
    return h("div", { ...group, class: "panel removed" }, words, putBack);
  }
  const problems = shop.draft.problemsOf(row);
  const face = row.card ? cardFace(row.card) : h("span", { class: "card empty" });
  const remove = button("Remove", () => shop.setRemoved(row, true), "quiet");
  return h(
    "div",
    { ...group, class: ["panel bench", problems.length > 0 && "wrong"] },
    h("div", { class: "drawn" }, face),
    cells(shop, row),
    remove,
    texts(shop.draft, row),
  );
}

const causeId = (row, column) => `cause-${row.key}-${column}`;

/** The attributes that tie a box to its cell. */
function tie(draft, row, column) {
  const wrong = draft.problemsOf(row).some((each) => each.column === column);
  return {
    name: column,
    value: row.cells[column],
    autocomplete: "off",
    "aria-invalid": wrong && "true",
    "aria-describedby": wrong && causeId(row, column),
    oninput: ({ target }) => draft.edit(row, column, target.value),
  };
}

function cause(draft, row, column) {
  const wrong = draft.problemsOf(row).find((each) => each.column === column);
  const attributes = { id: causeId(row, column), class: "problem", role: "alert" };
  return wrong && h("p", attributes, `${LABELS[column]}: ${wrong.message}.`);
}

/** A box with its label, and just under it the cause if it is wrong. */
function box(draft, row, column, tag, attributes, ...contents) {
  const control = h(tag, { ...tie(draft, row, column), ...attributes }, contents);
  return [field(LABELS[column], control, `for-${column}`), cause(draft, row, column)];
}

function cells({ draft, suggester }, row) {
  const types = Object.keys(guide.beats).map((value) => h("option", { value }, capital(value)));
  const pick = () => pickIcon((icon) => draft.edit(row, "icon", icon));
  return h(
    "div",
    { class: "cells" },
    box(draft, row, "name", "input", { dir: "auto" }),
    box(draft, row, "type", "select", {}, types),
    // A box of type "number" would hide what was typed in it from the server, and so its cause.
    box(draft, row, "copies", "input", { inputmode: "numeric", placeholder: "0" }),
    textBox(draft, row, suggester),
    cause(draft, row, "text"),
    box(draft, row, "icon", "input"),
    button("Pick an icon", pick, "pick-icon"),
  );
}

function textBox(draft, row, suggester) {
  const attributes = {
    ...tie(draft, row, "text"),
    ...suggester.attributes(row, (text) => draft.edit(row, "text", text)),
    rows: 2,
    autocapitalize: "none",
    placeholder: row.cells.type === "block" ? "returns to your hand" : "no effect",
  };
  const labelled = field(LABELS.text, h("textarea", attributes));
  return h("div", { class: "for-text" }, labelled, suggester.list(row));
}

/** Notes have a textarea, because an input would drop their line breaks. */
const texts = (draft, row) =>
  h(
    "div",
    { class: "texts" },
    box(draft, row, "flavor", "input", { dir: "auto" }),
    box(draft, row, "notes", "textarea", { dir: "auto", rows: 1 }),
  );

const bad = (words) => h("p", { class: "bad" }, words);

function verdict({ draft, waiting }) {
  const { answer, failure, wish } = draft;
  if (failure) return bad(`${sentence(failure)} Your work is kept.`);
  if (waiting || wish || !answer) return h("p", {}, waiting || "Checking…");
  if (answer.text) return h("p", {}, `${sizeOf(answer.cards)}.`);
  const [whole] = draft.problemsOf(null);
  const words = whole?.message ?? `${count(answer.problems.length, "box", "boxes")} to mend`;
  return h("p", { class: "bad set-problem", tabindex: -1 }, sentence(words));
}
