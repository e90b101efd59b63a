// How to play each game.

import { triangle } from "./cards.js";
import { button, fill, h, openDialog } from "./dom.js";
import { guide, terms } from "./server.js";
import { decksOf, gallery } from "./sets.js";

const steps = (...lines) => h("ol", { class: "steps" }, lines.map((line) => h("li", {}, line)));

const mindReading = () => [
  h("p", {}, "It is rock, paper, scissors with a hand of cards. Guess what your opponent will play, and play what beats it."),
  triangle(),
  steps(...terms().told),
  h("p", {}, "Watch the discards: what has gone tells you what is left. And do not fall into a pattern."),
  h("h3", {}, "The cards, and what each does when it wins"),
  terms() === guide
    ? gallery(guide.cards)
    : decksOf(terms()).map((deck) => [h("p", {}, deck.title), deck.gallery]),
  h("p", { class: "aside" }, "Keyboard: 1 to 9 play a card. In your hand, the arrow keys move and Enter plays."),
];

const silly = () => [
  h("p", {}, "Nobody makes a choice: the shuffle decides. The fun is in watching two queues and two stacks at work."),
  steps(
    "Each hand is a queue: first in, first out. You play from the front, and new cards join the back.",
    "Take turns to put your front card on the discard stack. If it is higher than the card it covers, take nothing. If it is equal, take one card from the deal stack. If it is lower, take two.",
    "A stack is last in, first out: only its top card can be reached. When the deal stack runs out, the discards under the top card are turned over to refill it.",
    "Whoever has an empty queue at the end of their turn wins. If a position ever comes round again, the deal is endless and drawn.",
  ),
];

export function showHelp(game = location.hash.startsWith("#/silly") ? "Silly" : "Mind Reading") {
  const body = h("div");
  function show(chosen) {
    const tabs = ["Mind Reading", "Silly"].map((name) => {
      const tab = button(name, () => show(name));
      tab.setAttribute("aria-pressed", name === chosen);
      return tab;
    });
    fill(body, h("div", { class: "row" }, tabs), chosen === "Silly" ? silly() : mindReading());
  }
  show(game);
  openDialog("How to play", body);
}
