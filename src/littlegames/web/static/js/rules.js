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

export const rulesIn = (data, game) =>
  Object.fromEntries(Object.entries(guide.rules[game]).map(([name, usual]) =>
    [name, typeof usual === "boolean" ? data.has(name) : Number(data.get(name))]));

export const ruleList = (rules) =>
  h("dl", { class: "rules" }, Object.entries(rules).map(([name, value]) => {
    const changed = value !== guide.rules.mindreader[name];
    const shown = value === true ? "yes" : value === false ? "no" : value;
    return h("div", { class: "rule" }, h("dt", {}, LABELS[name]),
      h("dd", {}, changed && h("span", { class: "badge" }, "changed"), " ", shown));
  }));
