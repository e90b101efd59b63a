// What the card workshop shows. `shop` is the `Workshop` of workshop.js.

import { cardFace } from "./cards.js";
import { button, heading } from "./controls.js";
import { h } from "./dom.js";
import { guide } from "./server.js";
import { sizeOf } from "./sets.js";
import { capital, count, sentence } from "./words.js";

const LABELS = {
  name: "Name",
  type: "Type",
  ban: "Bans",
  copies: "Copies",
  damage: "Damage",
  heal: "Heal",
  draw: "Draw",
  all_in: "All-in",
  disarm: "Disarm",
  steal: "Steal",
  probe: "Probe",
};
const MEANINGS = {
  copies: "How many are in each deck. With none, the card is left out of the game and the file",
  damage: "Lives that the opponent loses when the card wins",
  heal: "Lives that you gain",
  draw: "Cards that you draw",
  all_in: "1 more damage for each so many cards in your hand, which is discarded win, lose or tie",
  ban: "A type that the opponent may not play next turn",
  disarm: "The opponent discards a random card",
  steal: "The opposing card joins your hand",
  probe: "You see the opponent's hand",
};
const FIGURES = ["copies", "damage", "heal", "draw", "all_in"];
const SWITCHES = ["disarm", "steal", "probe"];
const INTRODUCTION =
  "Each card is drawn as you type. Download your set to keep it once this tab is closed.";
const KEYS = "Enter moves from a box to the same box of the next card, and Shift+Enter back.";

export function workshopView(shop) {
  const { draft } = shop;
  const rows = draft.rows.map((row, place) => cardRow(shop, row, place));
  return h(
    "div",
    { class: "workshop" },
    h(
      "div",
      { class: "topline spread" },
      heading("Card workshop"),
      button("Start again", () => shop.startAgain(), "quiet"),
    ),
    aboutSet(shop),
    h(
      "div",
      { key: draft.start.id, class: "benches", onkeydown: (event) => shop.step(event) },
      rows,
    ),
    button("Add a card", () => shop.add(), "add-card"),
    h(
      "div",
      { class: "panel spread verdict" },
      h("div", { role: "status" }, verdict(draft)),
      h(
        "div",
        { class: "row" },
        button("Play this set", () => shop.play(), "primary"),
        button("Download", () => shop.download()),
      ),
    ),
  );
}

const field = (label, control, kind) => h("label", { class: ["field", kind] }, label, control);

function aboutSet(shop) {
  const { start, kept } = shop.draft;
  const starts = shop.starts.map(({ id, title }) => h("option", { key: id, value: id }, title));
  const choice = { value: start.id, onchange: ({ target }) => shop.turnTo(target.value) };
  const file = { type: "file", onchange: ({ target }) => shop.load(target) };
  const name = { ...kept.field("name"), name: "set", maxlength: guide.longest_name };
  return h(
    "section",
    { class: "panel" },
    h("p", {}, INTRODUCTION),
    h(
      "div",
      { class: "set-fields" },
      field("Start from", h("select", choice, starts)),
      field("Or from a card table, saved as CSV", h("input", file)),
      field("Name of your set", h("input", { ...name, autocomplete: "off" })),
    ),
    h("p", { class: "problem", role: "alert" }, sentence(shop.fileProblem)),
    legend(),
  );
}

function legend() {
  const entries = Object.entries(MEANINGS).map(([column, meaning]) => {
    const range = FIGURES.includes(column) && ` (0 to ${guide.card_limits[column]})`;
    return [h("dt", {}, LABELS[column]), h("dd", {}, meaning, range)];
  });
  const summary = h("summary", {}, "What the boxes mean");
  return h(
    "details",
    { class: "legend" },
    summary,
    h("dl", {}, entries),
    h("p", { class: "aside" }, KEYS),
  );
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
    h("p", { id: causeId(row, column), class: "problem" }, `${LABELS[column]}: ${message}.`),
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
    const wrong = problems.some((problem) => problem.column === column);
    return {
      name: column,
      [property]: row.cells[column],
      autocomplete: "off",
      "aria-invalid": wrong && "true",
      "aria-describedby": wrong && causeId(row, column),
      oninput: ({ target }) => draft.edit(row, column, target[property]),
    };
  }
  const types = Object.keys(guide.beats);
  const options = (values) =>
    values.map((value) => h("option", { value }, capital(value || "none")));
  const choice = (column, values) =>
    field(LABELS[column], h("select", cell(column), options(values)), "half");
  // A box of type "number" would hide what was typed in it from the server, and so its cause.
  const number = { inputmode: "numeric", placeholder: "0" };
  const figure = (column) => field(LABELS[column], h("input", { ...cell(column), ...number }));
  const box = (column) => h("input", { type: "checkbox", ...cell(column, "checked") });
  const switches = SWITCHES.map((column) => h("label", {}, box(column), LABELS[column]));
  return h(
    "div",
    { class: "cells" },
    field(LABELS.name, h("input", { ...cell("name"), dir: "auto" }), "whole"),
    choice("type", types),
    choice("ban", ["", ...types]),
    FIGURES.map(figure),
    h("div", { class: "row whole switches" }, switches),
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
