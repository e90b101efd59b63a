// The front page: starting either game, going back to a table, or loading a record.

import { Draft } from "../data/memory.js";
import { ask, guide } from "../data/server.js";
import { face } from "../game/cards.js";
import { DeckNote } from "../game/deck-note.js";
import { showHelp } from "../game/help.js";
import { nameField, ruleFields, rulesIn } from "../game/rules.js";
import { addressOfDeal } from "../silly/silly.js";
import { button, field, fold, form, heading, linkButton, panel, row } from "../ui/controls.js";
import { h } from "../ui/dom.js";
import { RecordLoader } from "./load-record.js";
import { NewTable } from "./new-table.js";
import { YourTables } from "./your-tables.js";

const FANNED = ["haymaker", "second-wind", "mind-probe"];

export function homePage(page) {
  const newTable = new NewTable(page, draw);
  const yourTables = new YourTables(page, draw);
  const silly = new Draft("silly", { first: "", second: "", deck: "", ...guide.rules.silly }, draw);
  const sillyDeck = new DeckNote(draw);
  const loader = new RecordLoader(page, draw);

  function draw() {
    const others = [
      panel("More Mind Reading", moreLinks()),
      panel("Silly Card Game", sillyForm(page, silly, sillyDeck)),
      panel("Replay a game", loader.view()),
    ];
    const choices = [
      yourTables.view(),
      panel("Mind Reading Card Game", newTable.view(), "new-table"),
      h("div", { class: "stack" }, others),
    ];
    page.draw(() => [hero(), h("div", { class: "choices" }, choices)]);
  }
  draw();
}

const moreLinks = () => [
  h("p", {}, "Find the best card, see your scores and habits, or make cards of your own."),
  row(
    linkButton("Today's puzzle", "#/puzzles/daily"),
    linkButton("Puzzles", "#/puzzles"),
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
  const choices = [
    nameField("First player", draft.field("first")),
    nameField("Second player", draft.field("second")),
    ruleFields("silly", rules, draft),
    draft.values.unfolded && deckNote.view({ game: "silly", rules }),
    field("Your own deck, top card first", h("textarea", typed)),
  ];
  const folded = fold("Names, rules and deck", choices, draft.fold("unfolded"));
  const label = deck.trim() ? "Deal your deck" : "Shuffle and deal";
  return [
    h("p", {}, "No choices at all. Watch two queues and two stacks play out a shuffle."),
    form(deal, folded, h("button", { class: "primary" }, label)),
  ];
}
