// House rules and names, as form fields and as a list to read.

import { h } from "./dom.js";
import { recall } from "./memory.js";
import { guide } from "./server.js";

const LABELS = {
  lives: "Lives",
  hand: "Starting hand",
  basics: "Copies of each basic card",
  specials: "Copies of each special card",
  tie_effects: "Tied attacks and throws both land",
  max_turns: "Turn limit",
  ranks: "Highest number",
  copies: "Copies of each number",
};

export const nameField = (label = "Your name", name = "name", value = recall("name")) =>
  h("label", { class: "field" }, label,
    h("input", { name, value, maxlength: guide.longest_name, placeholder: "optional", autocomplete: "off" }));

export function ruleFields(game) {
  const fields = Object.entries(guide.rules[game]).map(([name, value]) => {
    const [min, max] = guide.ranges[game][name] ?? [];
    const input = typeof value === "boolean" ? { type: "checkbox" } : { type: "number", value, min, max, required: true };
    return h("label", { class: "rule" }, LABELS[name], h("input", { name, ...input }));
  });
  return h("div", { class: "rules" }, fields);
}

/** These rules shape only the classic deck. A disabled field is left out of the form's data. */
export function offerDeckRules(fields, offered) {
  for (const input of fields.querySelectorAll("[name=basics], [name=specials]")) {
    input.disabled = !offered;
    input.closest("label").hidden = !offered;
  }
}

export function rulesIn(data, game) {
  const rules = {};
  for (const [name, usual] of Object.entries(guide.rules[game])) {
    if (typeof usual === "boolean") rules[name] = data.has(name);
    else if (data.has(name)) rules[name] = Number(data.get(name));
  }
  return rules;
}

export const ruleList = (rules) =>
  h("dl", { class: "rules" }, Object.entries(rules).map(([name, value]) => {
    const changed = value !== guide.rules.mindreader[name];
    const shown = value === true ? "yes" : value === false ? "no" : value;
    return h("div", { class: "rule" }, h("dt", {}, LABELS[name]),
      h("dd", {}, changed && h("span", { class: "badge" }, "changed"), " ", shown));
  }));
