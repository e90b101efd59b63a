// The front page: starting either game, going back to a table, or loading a record.

import { face } from "./cards.js";
import { bringIntoView, button, form, heading, linkButton } from "./controls.js";
import { DeckNote } from "./deck-note.js";
import { h } from "./dom.js";
import { showHelp } from "./help.js";
import { Draft, keepStudy } from "./memory.js";
import { NewTable } from "./new-table.js";
import { nameField, ruleFields, rulesIn } from "./rules.js";
import { ask, askAbout, guide } from "./server.js";
import { addressOfDeal } from "./silly.js";
import { sentence } from "./words.js";
import { YourTables } from "./your-tables.js";

const FANNED = ["haymaker", "second-wind", "mind-probe"];

export function homePage(page) {
  const newTable = new NewTable(page, draw);
  const yourTables = new YourTables(page, draw);
  const silly = new Draft("silly", { first: "", second: "", deck: "", ...guide.rules.silly }, draw);
  const sillyDeck = new DeckNote(draw);
  let problem = "";

  async function load({ target }) {
    const [file] = target.files;
    if (!file) return;
    try {
      const study = await askAbout("studies", file);
      page.go(study.game === "silly" ? addressOfDeal(study) : `#/record/${keepStudy(study)}`);
    } catch (error) {
      problem = sentence(error.message);
      draw();
      bringIntoView(target.closest(".panel"));
    }
    target.value = ""; // so that the same file, once mended, can be chosen again
  }

  function draw() {
    const file = h("input", { type: "file", onchange: load });
    const others = [
      panel("More Mind Reading", moreLinks()),
      panel("Silly Card Game", sillyForm(page, silly, sillyDeck)),
      panel(
        "Replay a game",
        h("label", { class: "field" }, "Load a record of either game", file),
        h("p", { class: "problem", role: "alert" }, problem),
      ),
    ];
    const choices = [
      yourTables.view(),
      h("div", { class: "new-table" }, panel("Mind Reading Card Game", newTable.view())),
      h("div", { class: "stack" }, others),
    ];
    page.draw(() => [hero(), h("div", { class: "choices" }, choices)]);
  }
  draw();
}

const panel = (title, ...contents) =>
  h("section", { class: "panel" }, h("h2", {}, title), contents);

const moreLinks = () => [
  h("p", {}, "See your scores and habits, or make cards of your own."),
  h(
    "div",
    { class: "row" },
    linkButton("Your history", "#/history"),
    linkButton("Card workshop", "#/workshop"),
  ),
];

function hero() {
  const words =
    "Attack, block or throw. You both choose in secret, and the cards turn over together.";
  const learn = button("Learn it in a minute", () => showHelp("mindreader"));
  return h(
    "section",
    { class: "hero felt" },
    h("div", {}, heading("Can you read a mind?"), h("p", {}, words), learn),
    h("div", { class: "fan", "aria-hidden": "true" }, FANNED.map(face)),
  );
}

function sillyForm(page, draft, deckNote) {
  const { first, second, deck } = draft.values;
  const rules = rulesIn(draft.values, "silly");
  async function deal() {
    const dealt = await ask("silly", { names: [first, second], rules, deck });
    page.go(addressOfDeal(dealt));
  }
  const typed = { rows: 2, placeholder: "Leave it blank to shuffle", ...draft.field("deck") };
  const choices = h(
    "details",
    draft.fold("unfolded"),
    h("summary", {}, "Names, rules and deck"),
    nameField("First player", draft.field("first")),
    nameField("Second player", draft.field("second")),
    ruleFields("silly", rules, draft),
    draft.values.unfolded && deckNote.view({ game: "silly", rules }),
    h("label", { class: "field" }, "Your own deck, top card first", h("textarea", typed)),
  );
  const label = deck.trim() ? "Deal your deck" : "Shuffle and deal";
  return [
    h("p", {}, "No choices at all. Watch two queues and two stacks play out a shuffle."),
    form(deal, choices, h("button", { class: "primary" }, label)),
  ];
}
