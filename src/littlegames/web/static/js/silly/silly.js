// The Silly table. The server plays the deal; this shows its positions one after another.
// The address holds the whole deal and the turn, so it can be passed on.

import { recall, TAB } from "../data/memory.js";
import { ask, download } from "../data/server.js";
import { rulesIn } from "../game/rules.js";
import {
  announce,
  aside,
  bringIntoView,
  button,
  heading,
  items,
  paragraphs,
  row,
} from "../ui/controls.js";
import { h } from "../ui/dom.js";
import { address } from "../ui/router.js";
import { queue, stack } from "./silly-piles.js";

const SPEEDS = { Slow: 2000, Steady: 900, Fast: 250, "Flat out": 30 }; // milliseconds a turn
const LOOK_BACK = 20; // positions fetched before the one wanted, so that Back needs no request
const RULE =
  "Play your front card. Higher than the top discard: take nothing. Equal: take one. " +
  "Lower: take two. Empty your queue to win.";
const ENDS =
  "A queue is first in, first out: cards leave at the front and join at the back. " +
  "A stack is last in, first out: only its top is used.";
const UNFINISHED = "This record is unfinished, and holds only the deal. Step on to play it out.";

function addressAt({ names: [first, second], rules, deck }, settings) {
  return address(`silly/${deck.replaceAll(" ", "-")}`, { first, second, ...rules, ...settings });
}

/** The address of a deal that the server has played. */
export function addressOfDeal({ record, unfinished }) {
  const deal = { names: record.players, rules: record.rules, deck: record.deck.join(" ") };
  return addressAt(deal, { unfinished: unfinished ? 1 : null });
}

export async function sillyPage(page, deck) {
  if (!deck) {
    const kept = recall("silly", TAB); // by an earlier release
    if (kept) return page.redirect(addressAt(kept.deal, { turn: kept.turn }));
    return page.redirect(addressOfDeal(await ask("silly", {})));
  }
  const table = new SillyTable(page, deck.replaceAll("-", " "));
  page.name("Silly Card Game");
  page.signal.addEventListener("abort", () => table.pause());
  page.onsettings = () => page.attempt(() => table.open());
  await table.open();
}

class SillyTable {
  wanted = 0; // Taps count from here, so none is lost while positions are being fetched.
  moment = null; // the position on show
  stepped = false;
  speed = SPEEDS.Steady;
  timer = null;
  fetching = false;

  constructor(page, deck) {
    Object.assign(this, { page, deck });
  }

  async open() {
    const { page, deck } = this;
    const { first = "", second = "", unfinished } = page.settings;
    const rules = rulesIn(page.settings, "silly");
    const deal = { names: [first, second], rules, deck, unfinished: Boolean(unfinished) };
    this.pause();
    this.deal = deal;
    const start = page.number("turn", Number.MAX_SAFE_INTEGER);
    const game = await ask("silly", { ...deal, start });
    if (deal !== this.deal) return;
    this.game = game;
    await this.go(start, true);
  }

  get ended() {
    return this.moment.turn === this.game.turns;
  }

  async go(turn, quietly = false) {
    this.wanted = Math.max(0, Math.min(this.game.turns, turn));
    this.page.note({ turn: this.wanted || null });
    if (this.fetching) return;
    const moment = await this.#wantedMoment();
    if (!moment || this.page.left) return;
    const tooFast = this.timer && this.speed < SPEEDS.Fast;
    this.stepped = moment.turn - 1 === this.moment?.turn && !tooFast;
    this.moment = moment;
    if (this.ended) this.pause();
    this.#draw();
    bringIntoView(this.page.node.querySelector(".ending"));
    if (quietly && !this.ended) return;
    announce(`Turn ${moment.turn}.`, moment.told, this.ended && this.game.verdict);
  }

  async #wantedMoment() {
    const find = () => this.game.moments.find(({ turn }) => turn === this.wanted);
    try {
      while (!find()) {
        const reach = Math.max(0, Math.min(LOOK_BACK, this.game.moments.length - 1));
        const start = Math.max(0, this.wanted - (this.wanted < this.moment?.turn ? reach : 0));
        this.fetching = true;
        this.game = await ask("silly", { ...this.deal, start });
      }
      return find();
    } catch (error) {
      if (!this.moment) throw error;
      this.wanted = this.moment.turn;
      this.page.note({ turn: this.wanted || null });
      this.pause();
      this.#draw();
      this.page.notify(error.message);
    } finally {
      this.fetching = false;
    }
  }

  pause() {
    clearTimeout(this.timer);
    this.timer = null;
  }

  #autoplay() {
    this.pause();
    if (this.ended) return;
    const timer = setTimeout(async () => {
      await this.go(this.wanted + 1, this.speed < SPEEDS.Slow);
      if (timer === this.timer) this.#autoplay();
    }, this.speed);
    this.timer = timer;
  }

  #toggle() {
    if (this.timer) this.pause();
    else this.#autoplay();
    this.#draw();
  }

  #setSpeed(speed) {
    this.speed = speed;
    if (this.timer) this.#autoplay();
  }

  async #again() {
    const dealt = await ask("silly", { ...this.deal, deck: "", unfinished: false });
    this.page.go(addressOfDeal(dealt));
  }

  #draw() {
    const { turn, calls = ["Press Step to see the first turn's calls."] } = this.moment;
    const counter = h("p", { class: "score" }, turn ? `Turn ${turn}` : "The deal");
    const side = h(
      "div",
      { class: "panel side" },
      h("h2", {}, "This turn, in code"),
      h("ol", { class: "calls" }, items(calls)),
      h("h2", {}, "The rule"),
      h("p", {}, RULE),
      aside(ENDS),
    );
    const table = h("div", {}, this.#controls(), this.#felt());
    this.page.show(
      h("div", { class: "topline short" }, heading("Silly Card Game"), counter),
      this.game.unfinished && !this.ended && h("p", { class: "notice" }, UNFINISHED),
      h("div", { class: "board" }, table, side),
    );
  }

  #controls() {
    const jump = (where) => () => {
      this.pause();
      this.page.notify();
      this.go(where());
    };
    const [step, back] = [jump(() => this.wanted + 1), jump(() => this.wanted - 1)];
    const [skip, restart] = [jump(() => this.game.turns), jump(() => 0)];
    const speeds = Object.entries(SPEEDS).map(([name, value]) => h("option", { value }, name));
    const onchange = ({ target }) => this.#setSpeed(Number(target.value));
    return h(
      "div",
      { class: "row controls" },
      button("Step", step, "primary"),
      button("Back", back),
      h("button", { onclick: () => this.#toggle() }, this.timer ? "Pause" : "Autoplay"),
      h("select", { "aria-label": "Speed", value: this.speed, onchange }, speeds),
      button("Skip to the end", skip),
      button("Restart", restart, "quiet"),
    );
  }

  #ending() {
    const record = `${JSON.stringify(this.game.record)}\n`;
    const choices = [
      button("Play again", () => this.page.attempt(() => this.#again()), "primary"),
      button("Download record", () => download(this.game.file_name, record, "application/json")),
    ];
    const verdict = h("h2", {}, this.game.verdict);
    return h("div", { class: "ending" }, verdict, row(choices));
  }

  #felt() {
    const { moment } = this;
    const { names } = this.game;
    const hand = (seat) => {
      const next = !this.ended && moment.next === seat;
      const joined = moment.seat === seat ? moment.taken : 0;
      return queue(names[seat], `queue${seat + 1}`, moment.queues[seat], next, joined);
    };
    const [play, ...remarks] = moment.told;
    const middle = h(
      "div",
      { class: "middle" },
      stack("Deal stack", moment.deal, "deal"),
      stack("Discard stack", moment.discards, "discards"),
      h("div", { class: "told" }, h("strong", {}, play), paragraphs(remarks)),
    );
    const attributes = {
      key: moment.turn, // It is made anew for each turn, so that its tiles move again.
      class: ["felt silly", this.stepped && "stepped"],
      vars: { from: moment.seat ? 1 : -1 },
    };
    return h("div", attributes, hand(0), middle, this.ended && this.#ending(), hand(1));
  }
}
