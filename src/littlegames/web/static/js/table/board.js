// The parts of a Mind Reading table. Each is drawn from the server's picture and decides nothing.

import {
  back,
  cardOf,
  chip,
  chips,
  copiesOf,
  counterBadges,
  face,
  keywordsInPlay,
  markedText,
  nameOf,
  triangle,
  typeTotals,
} from "../game/cards.js";
import { markClass } from "../review/grid.js";
import { fold, paragraphs } from "../ui/controls.js";
import { h, picture } from "../ui/dom.js";
import { capital, count, midSentence, percent } from "../ui/words.js";

const MOST_BACKS = 8;
const MOST_KEYS = 9;
const TURNS_WARNED_OF = 5; // the last ones before the turn limit
const LONG_STORY = 7; // An exchange with this many effects has them run together.
const HOW = "Both turn over together, and the winner does what it says.";
const HOW_WITH_KEYWORDS =
  "Both turn over together. How to play explains the keywords on these cards.";
const FATES = { won: ["winner", "loser"], lost: ["loser", "winner"], tied: [] };

export const badge = (words, kind) => h("span", { class: ["badge", kind] }, words);

export const isKnockout = ({ me, opponent }) => Math.min(me.life, opponent.life) <= 0;

/** A warning once the turn limit is near, and until then nothing. */
export function turnLimitWarning({ turn }, { max_turns: limit }) {
  const left = limit - turn + 1; // This turn is one of them.
  if (left > TURNS_WARNED_OF) return null;
  return `${left === 1 ? "Last turn" : `${left} turns left`}, then whoever has more lives wins.`;
}

/** A player's name, life and cards. `change` is the life that the last turn gave or took. */
export function plate({ name, portrait, deck, side, lives, change, status, notes, playing }) {
  const backs = Array.from({ length: Math.min(side.hand_size, MOST_BACKS) }, () => h("i"));
  const sizes = `Hand ${side.hand_size} · Deck ${side.deck_size}`;
  const ban = h("span", { class: "ban", title: side.ban_reason }, `No ${side.banned}s this turn`);
  const deckName = h("small", { class: "deck-name", title: deck }, h("bdi", {}, deck), " deck");
  return h(
    "div",
    { class: ["plate", change < 0 && "hurt"] },
    portrait && h("span", { class: "portrait-place" }, portrait),
    h("div", { class: "who" }, h("h2", {}, h("bdi", {}, name)), deckName, status),
    life(side.life, lives, change),
    h("div", { class: "counts" }, h("span", { class: "backs" }, backs), sizes),
    h(
      "div",
      { class: "notes" },
      counterBadges(side.counters),
      playing && [side.banned && ban, notes],
    ),
  );
}

function life(left, lives, change) {
  const popping = { key: left, class: ["change", change > 0 && "gain"], "aria-hidden": "true" };
  const share = (amount) => percent(Math.max(0, Math.min(1, amount / lives)));
  // The beat shows the earlier lives until the blow lands.
  const earlier = h("span", {
    class: "earlier",
    "aria-hidden": "true",
    "data-life": left - change,
  });
  return h(
    "div",
    { class: "life", vars: { share: share(left), earlier: share(left - change) } },
    picture("heart", "heart"),
    change !== 0 && earlier,
    h("strong", {}, left),
    h("span", { class: "unseen" }, " lives"),
    h("span", { class: "meter" }, h("i")),
    change !== 0 && h("span", popping, change > 0 ? `+${change}` : `−${-change}`),
  );
}

const slot = (label, card, kinds = []) =>
  h("div", { class: ["slot", ...kinds] }, h("div", { class: "turner" }, card), h("bdi", {}, label));
const blank = () => h("span", { class: "card empty" });
const words = (first, ...rest) => h("div", { class: "told" }, h("strong", {}, first), rest);

/** The last exchange face up or, once a card is chosen, this one face down. */
export function arena(table, chosen, revealed) {
  const { view, opponent_name: name, opponent_ready: ready } = table;
  const theirs = slot(name, ready ? back() : blank(), ["theirs"]);
  const scene = (key, ...contents) => h("div", { key, class: "arena" }, contents);
  if (chosen) {
    const choice = chosen.card ? `You chose ${nameOf(chosen.card)}.` : "You play nothing.";
    const wait = table.chosen
      ? `Waiting for ${midSentence(name)}…`
      : "Not with the server yet. Sending…";
    const mine = slot("You", chosen.card ? back() : face(null));
    return scene("chosen", mine, theirs, words(choice, h("p", {}, wait)));
  }
  if (view.history.length) return scene(view.history.length, exchange(table, revealed));
  const how = h("p", {}, keywordsInPlay().length ? HOW_WITH_KEYWORDS : HOW);
  const invitation = words("Pick a card from your hand.", how, triangle());
  return !view.result && !table.closed && scene("deal", slot("You", blank()), theirs, invitation);
}

function exchange({ view, told, opponent_name: name }, revealed) {
  const [mine, theirs, outcome] = view.history.at(-1);
  const [myFate, theirFate] = FATES[outcome];
  const [, verdict, ...effects] = told;
  const shown = (label, id, kinds) =>
    slot(label, [face(id), revealed && back()], [...kinds, revealed && "revealing"]);
  const story = { class: ["told", effects.length >= LONG_STORY && "long-story"] };
  const turn = h("small", {}, `Turn ${view.history.length}`);
  return [
    shown("You", mine, [myFate]),
    shown(name, theirs, [theirFate, "theirs"]),
    h("div", story, turn, h("strong", {}, verdict), paragraphs(effects)),
  ];
}

/** The cards that keys 1 to 9 play. */
export const numbered = (view) =>
  [...new Set(view.hand)].filter((id) => view.legal.includes(id)).slice(0, MOST_KEYS);

export function hand(seat) {
  const { chosen, hint } = seat;
  const { view, just_drawn: justDrawn = [] } = seat.table; // A puzzle that a tab kept may have none.
  const judged = hint ? [...hint.grid.rows, ...hint.grid.others] : [];
  const cards = copiesOf(view.hand).map(([id, copies]) => {
    const banned = !view.legal.includes(id);
    const number = numbered(view).indexOf(id) + 1;
    const advice = judged.find(({ card }) => card === id);
    const drawn = justDrawn.filter((each) => each === id).length;
    const label = spoken(id, copies, view.conditions, banned && view.me.ban_reason);
    const attributes = {
      key: id,
      class: ["in-hand", banned && "banned", chosen?.card === id && "chosen"],
      "aria-label": drawn ? `${label} Just drawn.` : label,
      "aria-disabled": String(banned || Boolean(chosen)),
      "data-card": id,
      onclick: (event) => seat.play(id, event),
    };
    return h(
      "button",
      attributes,
      face(id, view.conditions),
      number > 0 && h("kbd", {}, number),
      copies > 1 && h("span", { class: "copies" }, `×${copies}`),
      drawn > 0 && h("span", { class: "drawn" }, drawn === copies ? "New" : `${drawn} new`),
      banned && h("span", { class: "stamp" }, "Banned"),
      (advice?.often || advice?.marks.length > 0) &&
        h("span", { class: "advice" }, adviceBadges(advice)),
    );
  });
  return [!view.legal.length && pass(seat), cards];
}

const adviceBadges = ({ marks, often }) => [
  marks.map((mark) => badge(mark, markClass(mark))),
  often && badge(`play ${often}`, "good"),
];

function spoken(id, copies, conditions, banReason) {
  const { name, type, text } = cardOf(id);
  const said = markedText(text, conditions, (holds) => (holds ? "(met)" : "(not met)")).join("");
  const label = `${name}, ${type}${copies > 1 ? `, ${copies} copies` : ""}: ${said}.`;
  return banReason ? `${label} Banned: ${banReason}.` : label;
}

function pass(seat) {
  const onclick = (event) => seat.play(null, event);
  const attributes = { class: "primary", "aria-disabled": String(Boolean(seat.chosen)), onclick };
  return h(
    "div",
    { class: "pass" },
    h("p", {}, "You have no card that you can play, so you lose this exchange."),
    h("button", attributes, "Play nothing"),
  );
}

/** What lies beside the table. */
export function piles({ me, opponent, history }) {
  const pile = (title, ids) => [
    h("h3", {}, title, " ", h("small", {}, count(ids.length, "card"))),
    ids.length > 0 && typeTotals(ids),
    chips(ids),
  ];
  const discards = [pile("Theirs", opponent.discards), pile("Yours", me.discards)];
  const unseen = [pile("Their deck and hidden hand", opponent.unseen), pile("Your deck", me.deck)];
  return [
    fold("Discard piles", discards, { open: true }),
    fold("Cards still to come", unseen),
    fold("Turns so far", history.length ? turns(history) : h("p", {}, "None yet.")),
  ];
}

function turns(history) {
  const titles = ["Turn", "You", "They", "Result"].map((title) => h("th", {}, title));
  const rows = history.map(([mine, theirs, outcome], place) => {
    const cells = [place + 1, chip(mine), chip(theirs)].map((cell) => h("td", {}, cell));
    return h("tr", { key: place }, cells, h("td", { class: outcome }, capital(outcome)));
  });
  return h("table", {}, h("tr", {}, titles), rows.reverse());
}
