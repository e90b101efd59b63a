// The board put together, and its keys. `seat` is a `Table`, or the `Solo` of a puzzle or practice.

import { chips, keywordList, keywordsInPlay, triangle, typeTotals } from "../game/cards.js";
import { ruleList } from "../game/rules.js";
import { deckList } from "../game/sets.js";
import { coachGrid } from "../review/grid.js";
import { bringIntoView, fold } from "../ui/controls.js";
import { h } from "../ui/dom.js";
import {
  arena,
  badge,
  hand,
  isKnockout,
  numbered,
  piles,
  plate,
  turnLimitWarning,
} from "./board.js";

const ARROWS = { ArrowRight: 1, ArrowLeft: -1 };

/**
 * The `ending` takes the hand's place once play is over. A `portrait` goes beside the opponent's
 * name, a `strip` above the last exchange, and a `prompt` above the hand.
 */
export function layout(seat, { ending, portrait, strip, prompt, guess, actions, folds }) {
  const { table, terms, chosen, hint, playing } = seat;
  const [mine, theirs] = plates(seat, portrait);
  const group = {
    class: "hand",
    role: "group",
    tabindex: -1,
    "aria-label": playing ? "Your hand" : "The result",
    "aria-busy": String(seat.turning),
    vars: { kinds: new Set(table.view.hand).size },
  };
  const knockout = isKnockout(table.view) && h("p", { class: "knockout" }, "Knockout!");
  const felt = h(
    "div",
    { class: "felt" },
    theirs,
    strip,
    arena(table, chosen, seat.revealed),
    mine,
    prompt,
    h("div", group, playing ? hand(seat) : [knockout, ending]),
    playing && h("div", { class: "notes under-hand" }, whatTheyKnow(table.view)),
    guess,
  );
  const main = h("div", {}, felt, h("div", { class: "row actions" }, actions));
  const rules = fold("House rules", [ruleList(terms.rules), deckList(terms)]);
  const keywords = keywordsInPlay().length > 0 && fold("Keywords", keywordList(keywordsInPlay()));
  const beside = [triangle(), piles(table.view), keywords, rules, folds];
  const side = h("div", { class: "panel side" }, beside);
  // The hint lies beside the table or under its buttons, so that nothing moves when it comes.
  const second = h("div", { class: "stack" }, playing && hint && hintPanel(hint), side);
  return h("div", { key: "board", class: "board" }, main, second);
}

/** A puzzle's answer has a `verdict` as well, and its `tone` says whether it was right. */
function hintPanel({ grid, verdict, tone }) {
  const top =
    verdict &&
    h(
      "div",
      { class: "hint-top" },
      h("h2", {}, verdict.title),
      h("p", {}, verdict.words.join(" ")),
    );
  const attributes = {
    class: ["panel hint", tone],
    tabindex: 0, // Beside the table it scrolls by itself, which the keyboard must be able to do.
    "aria-label": verdict ? "The answer" : "Hint",
  };
  return h("section", attributes, top, coachGrid(grid));
}

/** Scroll to a hint. One that lies beside the table comes into view together with the opponent. */
export function showHint({ node }) {
  const [hint, felt] = [node.querySelector(".hint"), node.querySelector(".felt")];
  const isBeside = hint?.getBoundingClientRect().left >= felt?.getBoundingClientRect().right;
  bringIntoView(isBeside ? felt.querySelector(".plate") : hint);
}

const holding = (label, { surely_held: held }) =>
  held.length > 0 && h("span", { class: "held" }, label, " ", chips(held));

function whatTheyKnow({ me, hand }) {
  if (me.deck_size) return holding("They know you hold", me);
  return hand.length > 0 && "Your deck is empty, so they can work out your whole hand.";
}

/**
 * Their unseen cards by type. Once their deck is empty those are their hand, which is shown card by
 * card instead.
 */
const unseenTotals = ({ deck_size: deckSize, unseen }) =>
  deckSize > 0 &&
  h(
    "span",
    { class: "to-come", title: "Their deck and hidden hand" },
    "Unseen ",
    typeTotals(unseen),
  );

function plates({ table, terms, playing, revealed, chosen }, portrait) {
  const { view, level, accompanied, opponent_name: name, opponent_ready: ready } = table;
  const { lives } = terms.rules;
  const [, , , myLife = lives, theirLife = lives] = view.history.at(-2) ?? [];
  const change = (side, earlier) => (revealed && !chosen ? side.life - earlier : 0);
  const choosing = ready ? badge("Ready", "good") : accompanied && badge("Choosing…");
  const warning = turnLimitWarning(view, terms.rules);
  const mine = {
    name: "You",
    deck: terms.sets[terms.seat],
    side: view.me,
    change: change(view.me, myLife),
    status: playing && table.chosen && badge("Ready", "good"),
    notes: warning && h("span", { class: "turn-limit" }, warning),
  };
  const theirs = {
    name,
    portrait,
    deck: terms.sets[1 - terms.seat],
    side: view.opponent,
    change: change(view.opponent, theirLife),
    status: [
      playing && !level && choosing,
      accompanied === false && !table.closed && badge("Away", "warning"),
    ],
    notes: [
      holding(view.opponent.deck_size ? "You know they hold" : "Their whole hand", view.opponent),
      unseenTotals(view.opponent),
    ],
  };
  return [mine, theirs].map((player) => plate({ ...player, lives, playing }));
}

/** After a reveal, scroll only if the exchange or the hand is out of sight. */
export function showExchange({ node }) {
  const edges = (selector) => node.querySelector(selector)?.getBoundingClientRect();
  const felt = node.querySelector(".board .felt");
  if (edges(".arena")?.top < 0) bringIntoView(felt, "start");
  else if (edges(".hand")?.bottom > innerHeight && edges(".plate").top > 0) bringIntoView(felt);
}

export function playByKeys(seat) {
  function onkey(event) {
    const { key, target, repeat } = event;
    const elsewhere = seat.reviewing || document.querySelector("dialog[open]");
    if (!seat.playing || elsewhere || event.ctrlKey || event.altKey || event.metaKey) return;
    if (key in ARROWS && target.closest(".hand")) {
      const cards = [...seat.page.node.querySelectorAll(".in-hand")];
      cards.at((cards.indexOf(target) + ARROWS[key]) % cards.length)?.focus();
    } else if (repeat) {
      if (key === "Enter") event.preventDefault();
    } else if (/^[1-9]$/.test(key)) {
      const card = numbered(seat.table.view)[Number(key) - 1];
      if (card) seat.play(card, event);
    }
  }
  document.addEventListener("keydown", onkey, { signal: seat.page.signal });
}
