// The settings of a new game: `#/new/computer`, `#/new/friend` or `#/new/silly`.

import { Draft } from "../data/memory.js";
import { ask, guide } from "../data/server.js";
import { DeckNote } from "../game/deck-note.js";
import { nameField, ruleFields, rulesIn } from "../game/rules.js";
import { addressOfDeal } from "../silly/silly.js";
import { field, fold, form, heading } from "../ui/controls.js";
import { h } from "../ui/dom.js";
import { NewTable } from "./new-table.js";

export function newGamePage(page, kind) {
  if (kind === "silly") newSillyDeal(page);
  else newTable(page, kind === "friend" ? "friend" : "computer");
}

function show(page, title, contents, kind) {
  page.name(title);
  page.draw(() => h("section", { class: ["panel settings", kind] }, heading(title), contents()));
}

function newTable(page, against) {
  const title = against === "friend" ? "Play a friend" : "A free game";
  const draw = () => show(page, title, () => table.view(), "new-table");
  const table = new NewTable(page, draw, against);
  draw();
}

function newSillyDeal(page) {
  const draw = () => show(page, "Silly Card Game", () => sillyForm(page, draft, deckNote));
  const draft = new Draft("silly", { first: "", second: "", deck: "", ...guide.rules.silly }, draw);
  const deckNote = new DeckNote(draw);
  draw();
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
