// House rules and names, as form fields and as a list to read.

import { guide } from "../data/server.js";
import { field } from "../ui/controls.js";
import { h } from "../ui/dom.js";

const LABELS = {
  lives: "Lives",
  hand: "Starting hand",
  basics: "Copies of Jab, Guard and Trip",
  specials: "Copies of each other card",
  tie_effects: "Tied attacks and throws both take effect",
  max_turns: "Turn limit",
  ranks: "Highest number",
  copies: "Copies of each number",
};

export function nameField(label, attributes) {
  const usual = { maxlength: guide.longest_name, placeholder: "optional", autocomplete: "off" };
  return field(label, h("input", { ...usual, ...attributes }));
}

/** A field for each of `rules`, tied to a draft. */
export function ruleFields(game, rules, draft) {
  const fields = Object.entries(rules).map(([name, value]) => {
    const [min, max] = guide.ranges[game][name] ?? [];
    const number = { type: "number", min, max, required: true, ...draft.field(name) };
    const input = h("input", typeof value === "boolean" ? draft.checkbox(name) : number);
    return h("label", { key: name, class: "rule" }, LABELS[name], input);
  });
  return h("div", { class: "rules" }, fields);
}

/** A game's rules as numbers and booleans, from the text values of a form or an address. */
export function rulesIn(values, game) {
  const rules = Object.entries(guide.rules[game]).map(([name, usual]) => {
    const value = values[name] ?? usual;
    return [name, typeof usual === "boolean" ? Boolean(value) : Number(value)];
  });
  return Object.fromEntries(rules);
}

export function ruleList(rules) {
  const rows = Object.entries(rules).map(([name, value]) => {
    const changed = value !== guide.rules.mindreader[name];
    const badge = changed && h("span", { class: "badge" }, "changed");
    const shown = { true: "yes", false: "no" }[value] ?? value;
    return h("div", { class: "rule" }, h("dt", {}, LABELS[name]), h("dd", {}, badge, " ", shown));
  });
  return h("dl", { class: "rules" }, rows);
}
