// The front page: starting either game, going back to a table, or loading a record.

import { face } from "./cards.js";
import { button, fill, form, h, sentence } from "./dom.js";
import { showHelp } from "./help.js";
import { addressOf, keepSeat, recall, remember, seats } from "./memory.js";
import { nameField, offerDeckRules, ruleFields, rulesIn } from "./rules.js";
import { ask, askAbout, guide } from "./server.js";
import { setFields } from "./sets.js";
import { openSilly } from "./silly.js";
import { openStudy } from "./study.js";

const FRIEND = {
  id: "friend",
  title: "A friend",
  summary: "Joins by link or QR code, with no account",
};
const MOST_SHOWN = 6;

export function homePage(page) {
  fill(page,
    h("section", { class: "hero felt" },
      h("div", {},
        h("h1", { tabindex: -1 }, "Can you read a mind?"),
        h("p", {}, "Attack, block or throw. You both choose in secret, and the cards turn over together."),
        button("Learn it in a minute", () => showHelp("Mind Reading"))),
      h("div", { class: "fan", "aria-hidden": "true" }, ["haymaker", "second-wind", "mind-probe"].map(face))),
    h("div", { class: "choices" }, mindReading(), h("div", { class: "stack" }, yourTables(), silly(), loading())));
}

function mindReading() {
  const houseRules = ruleFields("mindreader");
  const sets = setFields((classic) => offerDeckRules(houseRules, classic));
  async function start(data) {
    const [name, opponent] = [data.get("name"), data.get("opponent")];
    const [rules, cards] = [rulesIn(data, "mindreader"), await sets.asked()];
    const seat = await ask("tables", { name, opponent, rules, cards });
    remember("name", name);
    remember("opponent", opponent);
    keepSeat({ ...seat, label: "A new table" });
    location.hash = addressOf(seat);
  }
  const usual = recall("opponent") ?? guide.default_level;
  const options = [...guide.levels, FRIEND].map(({ id: value, title, summary }) =>
    h("label", { class: "option" },
      h("input", { type: "radio", name: "opponent", value, checked: value === usual, required: true }),
      h("span", {}, h("strong", {}, title), h("small", {}, summary))));
  return h("section", { class: "panel" }, h("h2", {}, "Mind Reading Card Game"),
    form(start,
      h("fieldset", { class: "options" }, h("legend", {}, "Your opponent"), options),
      nameField(),
      sets.node,
      h("details", {}, h("summary", {}, "House rules"), houseRules),
      h("button", { class: "primary" }, "Take a seat")));
}

function silly() {
  const start = async (data) =>
    openSilly(await ask("silly", { names: data.getAll("names"), rules: rulesIn(data, "silly"), deck: data.get("deck") }));
  return h("section", { class: "panel" }, h("h2", {}, "Silly Card Game"),
    h("p", {}, "No choices at all. Watch two queues and two stacks play out a shuffle."),
    form(start,
      h("details", {}, h("summary", {}, "Names, rules and deck"),
        nameField("First player", "names", ""), nameField("Second player", "names", ""), ruleFields("silly"),
        h("label", { class: "field" }, "Your own deck, top card first",
          h("textarea", { name: "deck", rows: 2, placeholder: "Leave it blank to shuffle" }))),
      h("button", { class: "primary" }, "Shuffle and deal")));
}

function yourTables() {
  const all = seats().sort((a, b) => Boolean(a.closed) - Boolean(b.closed));
  const list = (some) => h("ul", { class: "links" }, some.map((seat) => h("li", {}, h("a", { href: addressOf(seat) }, seat.label))));
  return all.length > 0 && h("section", { class: "panel" }, h("h2", {}, "Your tables"), list(all.slice(0, MOST_SHOWN)),
    all.length > MOST_SHOWN && h("details", {}, h("summary", {}, "Older tables"), list(all.slice(MOST_SHOWN))));
}

function loading() {
  const problem = h("p", { class: "problem", role: "alert" });
  async function onchange({ target }) {
    const [file] = target.files;
    if (!file) return;
    try {
      const study = await askAbout("studies", file);
      (study.game === "silly" ? openSilly : openStudy)(study);
    } catch (error) {
      problem.textContent = sentence(error.message);
    }
    target.value = ""; // so that the same file, once mended, can be chosen again
  }
  return h("section", { class: "panel" }, h("h2", {}, "Replay a game"),
    h("label", { class: "field" }, "Load a record of either game", h("input", { type: "file", onchange })), problem);
}
