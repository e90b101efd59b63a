// What the card workshop shows. `shop` is the `Workshop` of workshop.js.

import { guide } from "../data/server.js";
import { cardFace } from "../game/cards.js";
import { sizeOf } from "../game/sets.js";
import { aside, button, field, fileField, fold, heading, problem, row } from "../ui/controls.js";
import { h } from "../ui/dom.js";
import { capital, count, sentence } from "../ui/words.js";

const COPIES =
  "How many are in each deck. With none, the card is left out of the game and the file";
const INTRODUCTION =
  "Each card is drawn as you type. Download your set to keep it once this tab is closed.";
const KEYS = "Enter moves from a box to the same box of the next card, and Shift+Enter back.";

export function workshopView(shop) {
  const { draft } = shop;
  const benches = draft.rows.map((each, place) => cardRow(shop, each, place));
  const onkeydown = (event) => shop.step(event);
  const startAgain = button("Start again", () => shop.startAgain(), "quiet");
  const status = h("div", { role: "status" }, verdict(draft));
  const play = button("Play this set", () => shop.play(), "primary");
  const download = button("Download", () => shop.download());
  return h(
    "div",
    { class: "workshop" },
    h("div", { class: "topline spread" }, heading("Card workshop"), startAgain),
    aboutSet(shop),
    h("div", { key: draft.start.id, class: "benches", onkeydown }, benches),
    button("Add a card", () => shop.add(), "add-card"),
    h("div", { class: "panel spread verdict" }, status, row(play, download)),
  );
}

function aboutSet(shop) {
  const { start, kept } = shop.draft;
  const starts = shop.starts.map(({ id, title }) => h("option", { key: id, value: id }, title));
  const choice = { value: start.id, onchange: ({ target }) => shop.turnTo(target.value) };
  const name = { ...kept.field("name"), name: "set", maxlength: guide.longest_name };
  return h(
    "section",
    { class: "panel" },
    h("p", {}, INTRODUCTION),
    h(
      "div",
      { class: "set-fields" },
      field("Start from", h("select", choice, starts)),
      fileField("Or from a card table or workbook", (file) => shop.load(file)),
      field("Name of your set", h("input", { ...name, autocomplete: "off" })),
    ),
    problem(shop.fileProblem),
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
  ];
}

const columnsOf = (kind) => columns().filter(({ values }) => typeof values.at(-1) === kind);
const labelOf = (column) => columns().find(({ name }) => name === column).label;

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
  const causes = problems.map(({ column, message }) =>
    h("p", { id: causeId(row, column), class: "problem" }, `${labelOf(column)}: ${message}.`),
  );
  const face = row.card ? cardFace(row.card) : h("span", { class: "card empty" });
  const remove = button("Remove", () => shop.setRemoved(row, true), "quiet");
  return h(
    "div",
    { ...group, class: ["panel bench", problems.length > 0 && "wrong"] },
    h("div", { class: "drawn" }, face),
    cells(shop.draft, row, problems),
    remove,
    h("div", { class: "causes", "aria-live": "polite" }, causes),
  );
}

const causeId = (row, column) => `cause-${row.key}-${column}`;

function cells(draft, row, problems) {
  function cell(column, property = "value") {
    const wrong = problems.some((each) => each.column === column);
    return {
      name: column,
      [property]: row.cells[column],
      autocomplete: "off",
      "aria-invalid": wrong && "true",
      "aria-describedby": wrong && causeId(row, column),
      oninput: ({ target }) => draft.edit(row, column, target[property]),
    };
  }
  const option = (value) => h("option", { value: value ?? "" }, capital(value ?? "none"));
  const choice = ({ name, label, values }) =>
    field(label, h("select", cell(name), values.map(option)), "half");
  // A box of type "number" would hide what was typed in it from the server, and so its cause.
  const number = ({ name, label }) =>
    field(label, h("input", { ...cell(name), inputmode: "numeric", placeholder: "0" }));
  const tick = ({ name, label }) =>
    h("label", {}, h("input", { type: "checkbox", ...cell(name, "checked") }), label);
  return h(
    "div",
    { class: "cells" },
    field(labelOf("name"), h("input", { ...cell("name"), dir: "auto" }), "whole"),
    columnsOf("string").map(choice),
    columnsOf("number").map(number),
    h("div", { class: "row whole switches" }, columnsOf("boolean").map(tick)),
  );
}

function verdict(draft) {
  const { answer, failure, wish } = draft;
  if (failure) return h("p", { class: "bad" }, sentence(failure), " Your work is kept.");
  if (!answer || wish) return h("p", {}, "Checking…");
  if (answer.text) return h("p", {}, `${sizeOf(answer.cards)}.`);
  const [whole] = draft.problemsOf(null);
  const words = whole?.message ?? `${count(answer.problems.length, "box", "boxes")} to mend`;
  return h("p", { class: "bad set-problem", tabindex: -1 }, sentence(words));
}
