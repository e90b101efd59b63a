// How to play each game, and how to play Mind Reading well.

import { guide, terms } from "../data/server.js";
import { aside, items, openDialog, row, toggle } from "../ui/controls.js";
import { h } from "../ui/dom.js";
import { currentPage } from "../ui/router.js";
import { keywordList, keywordsInPlay, triangle } from "./cards.js";
import { decksOf, gallery } from "./sets.js";

const MIND_READING = {
  idea:
    "It is rock, paper, scissors with a hand of cards. Guess what your opponent will play, " +
    "and play what beats it.",
  advice:
    "Watch the discards: what has gone tells you what is left. And do not fall into a pattern.",
  keys: "Keyboard: 1 to 9 play a card. In your hand, the arrow keys move and Enter plays.",
};
const SILLY = {
  idea:
    "Nobody makes a choice: the shuffle decides. The fun is in watching two queues and two " +
    "stacks at work.",
  steps: [
    "Each hand is a queue: first in, first out. You play from the front, and new cards join " +
      "the back.",
    "Take turns to put your front card on the discard stack. If it is higher than the card it " +
      "covers, take nothing. If it is equal, take one card from the deal stack. If it is lower, " +
      "take two.",
    "A stack is last in, first out: only its top card can be reached. When the deal stack runs " +
      "out, the discards under the top card are turned over to refill it.",
    "Whoever has an empty queue at the end of their turn wins. If a position ever comes round " +
      "again, the deal is endless and drawn.",
  ],
};

const steps = (lines) => h("ol", { class: "steps" }, items(lines));

const mindReading = () => [
  h("p", {}, MIND_READING.idea),
  triangle(),
  steps(terms().told),
  h("p", {}, MIND_READING.advice),
  keywordsInPlay().length
    ? [h("h3", {}, "Keywords"), keywordList(keywordsInPlay()), h("h3", {}, "The cards")]
    : h("h3", {}, "The cards, and what each does when it wins"),
  terms() === guide
    ? gallery(guide.cards)
    : decksOf(terms()).map((deck) => [h("p", {}, deck.title), deck.gallery]),
  aside(MIND_READING.keys),
];

const silly = () => [h("p", {}, SILLY.idea), steps(SILLY.steps)];

const strategy = () => [
  aside(guide.strategy.introduction),
  guide.strategy.lessons.map(({ title, text }, place) => [
    h("h3", {}, `${place + 1}. ${title}`),
    h("p", {}, text),
  ]),
];

const TABS = {
  mindreader: { name: "Mind Reading", contents: mindReading },
  strategy: { name: "Strategy", contents: strategy },
  silly: { name: "Silly", contents: silly },
};

/** Open the help over the page, on the tab that is named or else on the page's own game. */
export function showHelp(tab) {
  const page = currentPage();
  const dialog = openDialog("How to play");
  function show(chosen) {
    const tabs = Object.entries(TABS).map(([id, { name }]) =>
      toggle(name, id === chosen, () => show(id)),
    );
    dialog.show([row(tabs), TABS[chosen].contents()]);
    page.note({ help: chosen });
  }
  dialog.node.addEventListener("close", () => page.note({ help: null }));
  const pagesGame = page.path.startsWith("silly") ? "silly" : "mindreader";
  show(Object.hasOwn(TABS, tab) ? tab : pagesGame);
}
