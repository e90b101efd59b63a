// What the card workshop shows. `shop` is the `Workshop` of workshop.js.

import { guide } from "../data/server.js";
import { isShipped, labelledStarts } from "../data/shelf.js";
import { rowsLeftOut } from "../game/card-file.js";
import { cardFace } from "../game/cards.js";
import { sizeOf } from "../game/sets.js";
import { aside, button, field, fileField, fold, heading, problem, row } from "../ui/controls.js";
import { h } from "../ui/dom.js";
import { capital, count, isolated, sentence } from "../ui/words.js";

const COPIES = "How many are in each deck. With none, the card stays in the file but is not dealt";
const TEXTS = [
  { name: "flavor", label: "Flavour", meaning: "Words on the card that do nothing", values: [] },
  {
    name: "notes",
    label: "Notes",
    meaning: "Kept in the file and the link, not on the card",
    values: [],
  },
];
const INTRODUCTION = "Each card is drawn as you type, and this browser keeps your work.";
const UNSAVED = "This browser cannot store your work. Download it before you leave.";
const KEYS = "Enter moves from a box to the same box of the next card, and Shift+Enter back.";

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
    button("Play this set", () => shop.play(), "primary"),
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
      field("Name of your set", h("input", { ...name, autocomplete: "off" })),
    ),
    problem(shop.fileProblem),
    h("div", { role: "status" }, aboutFile(sets.find(({ id }) => id === start.id))),
    legend(),
  );
}

/** The columns of a card table. The kind of their `values` decides how each is typed. */
function columns() {
  const copies = Array.from({ length: guide.card_limits.copies + 1 }, (_, number) => number);
  return [
    { name: "name", label: "Name", values: [] },
    { name: "type", label: "Type", values: Object.keys(guide.beats) },
    { name: "copies", label: "Copies", meaning: COPIES, values: copies },
    ...guide.figures,
    ...TEXTS,
  ];
}

const columnsOf = (kind) => columns().filter(({ values }) => typeof values.at(-1) === kind);

function legend() {
  const explained = columns().filter(({ meaning }) => meaning);
  const entries = explained.map(({ label, meaning, values }) => {
    const range = values[0] === 0 && ` (0 to ${values.at(-1)})`;
    return [h("dt", {}, label), h("dd", {}, meaning, range)];
  });
  return fold("What the boxes mean", [h("dl", {}, entries), aside(KEYS)], { class: "legend" });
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
    cells(shop.draft, row),
    remove,
    h(
      "div",
      { class: "texts" },
      TEXTS.map((column) => textBox(shop.draft, row, column)),
    ),
  );
}

const causeId = (row, column) => `cause-${row.key}-${column}`;

/** The attributes that tie a box to its cell. */
function tie(draft, row, column, property = "value") {
  const wrong = draft.problemsOf(row).some((each) => each.column === column);
  return {
    name: column,
    [property]: row.cells[column],
    autocomplete: "off",
    "aria-invalid": wrong && "true",
    "aria-describedby": wrong && causeId(row, column),
    oninput: ({ target }) => draft.edit(row, column, target[property]),
  };
}

/** A box with its label, and just under it the cause if it is wrong. */
function labelled(draft, row, { name, label }, control, kind) {
  const wrong = draft.problemsOf(row).find((each) => each.column === name);
  const cause = { id: causeId(row, name), class: "problem", role: "alert" };
  return [field(label, control, kind), wrong && h("p", cause, `${label}: ${wrong.message}.`)];
}

function textBox(draft, row, column) {
  const box = { ...tie(draft, row, column.name), dir: "auto" };
  // An input would drop the line breaks of notes.
  const control = column.name === "notes" ? h("textarea", { ...box, rows: 1 }) : h("input", box);
  return labelled(draft, row, column, control, "whole");
}

function cells(draft, row) {
  const cell = (column, property) => tie(draft, row, column, property);
  const option = (value) => h("option", { value: value ?? "" }, capital(value ?? "none"));
  const choice = (column) =>
    labelled(draft, row, column, h("select", cell(column.name), column.values.map(option)), "half");
  // A box of type "number" would hide what was typed in it from the server, and so its cause.
  const numeric = { inputmode: "numeric", placeholder: "0" };
  const number = (column) =>
    labelled(draft, row, column, h("input", { ...cell(column.name), ...numeric }));
  const tick = ({ name, label }) =>
    h("label", {}, h("input", { type: "checkbox", ...cell(name, "checked") }), label);
  return h(
    "div",
    { class: "cells" },
    textBox(draft, row, columns()[0]),
    columnsOf("string").map(choice),
    columnsOf("number").map(number),
    h("div", { class: "row whole switches" }, columnsOf("boolean").map(tick)),
  );
}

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
