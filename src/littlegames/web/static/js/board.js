// The parts of a Mind Reading table. Each is drawn from the server's picture and decides nothing.

import { back, cardOf, chip, chips, copiesOf, face, nameOf, triangle } from "./cards.js";
import { capital, count, h, percent, picture } from "./dom.js";

const MOST_BACKS = 8;

export function plate(name, side, lives, change, status, knownLabel) {
  const backs = Array.from({ length: Math.min(side.hand_size, MOST_BACKS) }, () => h("i"));
  return [
    h("div", { class: "who" }, h("h2", {}, h("bdi", {}, name)), status),
    h("div", { class: "life", vars: { share: Math.max(0, Math.min(1, side.life / lives)) } },
      picture("heart", "heart"), h("strong", {}, side.life), h("span", { class: "unseen" }, " lives"), h("span", { class: "meter" }),
      change !== 0 && h("span", { class: ["change", change > 0 && "gain"], "aria-hidden": "true" }, change > 0 ? `+${change}` : `−${-change}`)),
    h("div", { class: "counts" }, h("span", { class: "backs" }, backs), `Hand ${side.hand_size} · Deck ${side.deck_size}`),
    h("div", { class: "notes" },
      side.banned && h("span", { class: "ban", title: side.ban_reason }, `No ${side.banned}s this turn`),
      side.known.length > 0 && [h("span", {}, knownLabel), chips(side.known)]),
  ];
}

/** The last exchange face up or, once a card is chosen, this one face down. */
export function arena(table, chosen, revealing) {
  const { view, told, opponent_name: name, opponent_ready: ready } = table;
  const slot = (label, kind, ...card) => h("div", { class: ["slot", kind] }, h("div", { class: "turner" }, card), h("bdi", {}, label));
  const blank = () => h("span", { class: "card empty" });
  const words = (first, ...rest) => h("div", { class: "told" }, h("strong", {}, first), rest);
  const last = view.history.at(-1);
  if (chosen) {
    return [slot("You", "", chosen.card ? back() : face(null)), slot(name, "", ready ? back() : blank()),
      words(chosen.card ? `You chose ${nameOf(chosen.card)}.` : "You play nothing.", h("p", {}, table.chosen ? `Waiting for ${name}…` : "Not with the server yet. Sending…"))];
  }
  if (!last) {
    return [slot("You", "", blank()), slot(name, "", ready ? back() : blank()),
      words("Pick a card from your hand.", h("p", {}, "Both turn over together, and the winner does what it says."), triangle())];
  }
  const [mine, theirs, outcome] = last;
  const fates = { won: ["winner", "loser"], lost: ["loser", "winner"], tied: ["", ""] }[outcome];
  const shown = (label, id, fate) => slot(label, `${fate} ${revealing ? "revealing" : ""}`, face(id), revealing && back());
  return [shown("You", mine, fates[0]), shown(name, theirs, fates[1]),
    h("div", { class: ["told", revealing && "revealing"] },
      h("small", {}, `Turn ${view.history.length}`), h("strong", {}, told[1]), told.slice(2).map((line) => h("p", {}, line)))];
}

export function hand(view, chosen, hint, play) {
  let number = 0;
  const cards = copiesOf(view.hand).map(([id, copies], place) => {
    const { name, type, text } = cardOf(id);
    const banned = !view.legal.includes(id);
    const key = banned ? null : ++number;
    const label = `${name}, ${type}${copies > 1 ? `, ${copies} copies` : ""}: ${text}.${banned ? ` Banned: ${view.me.ban_reason}.` : ""}`;
    return h("button", {
      class: ["in-hand", banned && "banned", chosen?.card === id && "chosen"],
      "aria-label": label, "aria-disabled": String(banned || Boolean(chosen)),
      "data-key": `card ${place}`, "data-card": id, "data-number": key,
      onclick: (event) => play(id, event),
    },
    face(id),
    key && key < 10 && h("kbd", {}, key),
    copies > 1 && h("span", { class: "copies" }, `×${copies}`),
    banned && h("span", { class: "stamp" }, "Banned"),
    hint && Object.hasOwn(hint.mix, id) && h("span", { class: "advice" }, percent(hint.mix[id])));
  });
  const pass = !view.legal.length && h("div", { class: "pass" },
    h("p", {}, "You have no legal card, so you lose this exchange."),
    h("button", { class: "primary", "data-key": "pass", "aria-disabled": String(Boolean(chosen)), onclick: (event) => play(null, event) }, "Play nothing"));
  return [pass, cards];
}

export function piles(table) {
  const { me, opponent, history } = table.view;
  const pile = (title, ids) => [h("h3", {}, title, " ", h("small", {}, count(ids.length, "card"))), chips(ids)];
  const rows = history.map(([mine, theirs, outcome], place) =>
    h("tr", {}, h("td", {}, place + 1), h("td", {}, chip(mine)), h("td", {}, chip(theirs)), h("td", { class: outcome }, capital(outcome))));
  const head = h("tr", {}, ["Turn", "You", "They", "Result"].map((title) => h("th", {}, title)));
  return {
    "Discard piles": [pile("Theirs", opponent.discards), pile("Yours", me.discards)],
    "Cards still to come": [pile("Their deck and hidden hand", opponent.unseen), pile("Your deck", me.deck)],
    "Turns so far": rows.length ? h("table", {}, head, rows.reverse()) : h("p", {}, "None yet."),
  };
}
