// What a screen reader is told as a table changes.

import { countersOf, nameOf } from "../game/cards.js";
import { announce } from "../ui/controls.js";
import { count, midSentence } from "../ui/words.js";
import { turnLimitWarning } from "./board.js";
import { news } from "./ending.js";

function tellCounters(who, { counters }) {
  const held = countersOf(counters).map(({ words }) => words);
  return held.length > 0 && `${who}: ${held.join(", ")}.`;
}

function position({ view, just_drawn: justDrawn = [], opponent_name: name }, rules) {
  const { turn, hand, me, opponent } = view;
  return [
    `Turn ${turn}. You have ${count(me.life, "life", "lives")},`,
    `${midSentence(name)} has ${opponent.life}.`,
    tellCounters("You", me),
    tellCounters(name, opponent),
    me.banned && `You may not ${me.banned}.`,
    opponent.banned && `${name} may not ${opponent.banned}.`,
    rules && turnLimitWarning(view, rules),
    justDrawn.length > 0 && `You drew ${justDrawn.map(nameOf).join(" and ")}.`,
    `Your hand: ${hand.map(nameOf).join(", ") || "empty"}.`,
  ];
}

/** Say what has changed since `before`, an earlier picture of the same game if there is one. */
export function narrate(table, before, revealing, rules) {
  const { view, told, verdict, read, chosen, accompanied, opponent_name: name } = table;
  const lines = [
    revealing && [told, table.guess],
    verdict && !before?.verdict && [verdict, read],
    view && !verdict && (revealing || !before) && position(table, rules),
    chosen && !before?.chosen && `You chose ${nameOf(chosen.card)}.`,
    table.opponent_ready && !before?.opponent_ready && `${name} is ready.`,
    before && accompanied !== before.accompanied && `${name} is ${accompanied ? "here" : "away"}.`,
    news(table) !== (before ? news(before) : "") && news(table),
  ];
  if (lines.some(Boolean)) announce(lines);
}
