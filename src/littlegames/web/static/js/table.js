// A seat at a Mind Reading table: takes pictures from the server, and sends choices back.

import { arena, hand, piles, plate } from "./board.js";
import { nameOf, triangle } from "./cards.js";
import { announce, button, capital, confirmFirst, count, fill, h, sentence, stillness } from "./dom.js";
import { ending, news, recordLink } from "./ending.js";
import { invitePanel } from "./invite.js";
import { Link } from "./link.js";
import { forgetSeat, keepSeat, seats } from "./memory.js";
import { ruleList } from "./rules.js";
import { ask, useTerms } from "./server.js";
import { deckList } from "./sets.js";
import { studyPanel } from "./study.js";

const STATES = { connected: "Connected", reconnecting: "Reconnecting…", refused: "Not connected" };
const SECTIONS = ["Discard piles", "Cards still to come", "Turns so far", "House rules", "Earlier games"];
const REVEAL_TIME = 450; // Until the cards have turned, a click cannot be meant for the next turn.

export function tablePage(page, signal, id, number) {
  const seat = seats().find((each) => each.table === id && String(each.seat) === number);
  if (!seat) throw new Error("this browser holds no seat at that table. To join a friend, ask for the invite link");
  new Table(page, signal, seat);
}

class Table {
  table = null;
  hint = null;
  revealedAt = -Infinity;

  constructor(page, signal, seat) {
    this.seat = seat;
    this.signal = signal;
    this.parts = {
      score: h("p", { class: "score" }),
      state: h("p", { class: "state", role: "status" }, "Connecting…"),
      problem: h("p", { class: "problem", role: "alert" }),
      body: h("div"),
      opponent: h("div", { class: "plate" }),
      arena: h("div", { class: "arena" }),
      me: h("div", { class: "plate" }),
      hand: h("div", { class: "hand", role: "group", "aria-label": "Your hand", tabindex: -1 }),
      hint: h("div", { class: "hint" }),
      actions: h("div", { class: "row actions" }),
      study: h("div"),
    };
    this.sections = Object.fromEntries(SECTIONS.map((title) => [title, h("div")]));
    const { score, state, problem, body, opponent, arena, me, hand, hint, actions, study } = this.parts;
    this.board = h("div", { class: "board", onkeydown: (event) => this.key(event) },
      h("div", {}, h("div", { class: "felt" }, opponent, arena, me, hand, hint), actions),
      h("div", { class: "panel side" }, triangle(), SECTIONS.map((title, place) =>
        h("details", { open: place === 0 }, h("summary", {}, title), this.sections[title]))));
    fill(page, h("div", { class: "topline" }, h("h1", { tabindex: -1 }, "Mind Reading"), score, state), problem, body, study);
    this.link = new Link(seat.token, signal, (message) => this.hear(message), (now) => {
      state.textContent = STATES[now];
      state.className = `state ${now}`;
      if (now === "refused") this.refused();
    });
  }

  refused() {
    const forget = () => (forgetSeat(this.seat), (location.hash = "#/"));
    fill(this.parts.body, h("section", { class: "panel narrow" }, h("h2", {}, "This table cannot be opened"),
      h("p", {}, this.parts.problem.textContent),
      h("div", { class: "row" }, button("Try again", () => location.reload(), "primary"),
        h("a", { class: "button", href: "#/" }, "Back to the games"), button("Forget this table", forget))));
  }

  get chosen() {
    const { pending } = this.link;
    const current = pending?.game === this.table.game && pending.turn === this.table.view.turn;
    return this.table.view.result ? null : (this.table.chosen ?? (current ? pending : null));
  }

  hear(message) {
    if (message.type === "welcome") {
      this.lives = message.rules.lives;
      useTerms(message);
      fill(this.sections["House rules"], ruleList(message.rules), deckList(message));
      this.complain("");
    } else if (message.type === "table") {
      this.update(message);
    } else if (message.type === "hint" && message.turn === this.table.view.turn) {
      this.hint = message;
      announce(message.told);
      this.drawHand();
    } else if (message.type === "error") {
      this.complain(message.message);
      if (this.table?.view) this.draw();
    }
  }

  update(table) {
    const before = this.table;
    this.table = table;
    const label = table.view ? `Against ${table.opponent_name}: ${this.progress()}` : "Waiting for a friend";
    keepSeat({ ...this.seat, label: table.closed ? `${label} (closed)` : label, closed: table.closed });
    if (!table.view) return this.wait();

    const sameGame = before?.game === table.game;
    const revealing = sameGame && table.view.history.length > before.view.history.length;
    if (revealing) this.revealedAt = performance.now();
    if (revealing || !sameGame) (this.hint = null), this.complain("");
    if (!sameGame) fill(this.parts.study);
    if (!this.board.isConnected) fill(this.parts.body, this.board);
    this.draw(revealing);
    // At a game's start or end the keyboard goes to the hand as a whole, where Enter does no harm.
    const newScene = !sameGame || table.view.result !== before.view.result || table.closed !== before.closed;
    if (newScene) this.parts.hand.focus({ preventScroll: true });
    if (revealing && this.parts.arena.getBoundingClientRect().top < 0) {
      this.parts.opponent.scrollIntoView({ behavior: stillness() ? "instant" : "smooth" });
    }
    this.tell(sameGame ? before : null, revealing);
  }

  async wait() {
    const { table, parts } = this;
    try {
      const panel = table.closed ? h("div", { class: "felt" }, ending(table))
        : await invitePanel(table.invite, () => confirmFirst("Close the table?", "The link will stop working.", "Yes, close it", () => this.send({ type: "leave" })));
      if (table === this.table) fill(parts.body, panel);
      if (table.closed) announce(news(table));
    } catch (error) {
      if (table === this.table) this.complain(error.message);
    }
  }

  progress() {
    const { game, view } = this.table;
    return `game ${game}, ${view.result ?? `turn ${view.turn}`}`;
  }

  draw(revealing = false) {
    const { table, parts, chosen } = this;
    const { view, opponent_name: name, outcomes } = table;
    const playing = !view.result && !table.closed;
    const earlier = view.history.at(-2)?.slice(3) ?? [this.lives, this.lives];
    const [mine, theirs] = [view.me, view.opponent].map((side, place) => (revealing ? side.life - earlier[place] : 0));
    const badge = (words, kind) => h("span", { class: ["badge", kind] }, words);
    const status = [
      playing && !table.level && (table.opponent_ready ? badge("Ready", "good") : table.accompanied && badge("Choosing…")),
      !table.accompanied && !table.closed && badge("Away", "warning"),
    ];
    fill(parts.opponent, plate(name, view.opponent, this.lives, theirs, status, "You know they hold"));
    fill(parts.me, plate("You", view.me, this.lives, mine, playing && table.chosen && badge("Ready", "good"), "They know you hold"));
    fill(parts.arena, arena(table, chosen, revealing));
    parts.arena.hidden = !playing && !view.history.length;
    this.drawHand();

    const tally = (outcome) => outcomes.filter((each) => each === outcome).length;
    const score = `You ${tally("won")} – ${tally("lost")} ${name}${tally("drawn") ? `, ${tally("drawn")} drawn` : ""}`;
    fill(parts.score, `${capital(this.progress())} · `, h("strong", {}, score));
    document.title = `${playing && !chosen ? "Your move · " : ""}Mind Reading · littlegames`;
    fill(parts.actions,
      playing && table.level && view.legal.length > 0 && button("Hint", () => this.send({ type: "hint" })),
      playing && button("Resign", () => confirmFirst("Resign?", "You lose this game, and can then play again.", "Yes, resign",
        () => this.send({ type: "resign", game: table.game })), "quiet"),
      !table.closed && button("Leave table", () => confirmFirst("Leave?", "The table closes for both seats, and a game in play is resigned.", "Yes, leave",
        () => this.send({ type: "leave" })), "quiet"));
    const games = outcomes.map((outcome, place) => button(`Game ${place + 1}: ${outcome}`, () => this.review(place + 1), "quiet"));
    const contents = { ...piles(table), "Earlier games": games.length ? games : h("p", {}, "None yet.") };
    for (const [title, content] of Object.entries(contents)) fill(this.sections[title], content);
  }

  drawHand() {
    const { table, parts } = this;
    const over = table.view.result || table.closed;
    fill(parts.hand, over
      ? ending(table, this.seat.token, (message) => this.send(message), (game) => this.review(game))
      : hand(table.view, this.chosen, this.hint, (card, event) => this.play(card, event)));
    parts.hand.setAttribute("aria-label", over ? "The result" : "Your hand");
    fill(parts.hint, !over && this.hint?.told.map((line) => h("p", {}, line)));
  }

  /** Say to a screen reader what has changed since `before`. */
  tell(before, revealing) {
    const { view, told, verdict, read, chosen, accompanied, opponent_ready: ready, opponent_name: name } = this.table;
    const position = [
      `Turn ${view.turn}. You have ${count(view.me.life, "life", "lives")}, ${name} has ${view.opponent.life}.`,
      view.me.banned && `You may not ${view.me.banned}.`, view.opponent.banned && `${name} may not ${view.opponent.banned}.`,
      `Your hand: ${view.hand.map(nameOf).join(", ") || "empty"}.`,
    ];
    const lines = [
      revealing && told,
      verdict ? !before?.verdict && [verdict, read] : (revealing || !before) && position,
      chosen && !before?.chosen && `You chose ${nameOf(chosen.card)}.`,
      ready && !before?.opponent_ready && `${name} is ready.`,
      before && accompanied !== before.accompanied && `${name} is ${accompanied ? "here" : "away"}.`,
      news(this.table) !== (before ? news(before) : "") && news(this.table),
    ];
    if (lines.some(Boolean)) announce(lines);
  }

  play(card, event) {
    const { game, view } = this.table;
    if (this.chosen || event.detail > 1 || performance.now() - this.revealedAt < REVEAL_TIME) return;
    if (card && !view.legal.includes(card)) return this.complain(`${nameOf(card)} is banned: ${view.me.ban_reason}`);
    this.link.move(game, view.turn, card);
    this.draw();
  }

  key(event) {
    const cards = [...this.parts.hand.querySelectorAll(".in-hand")];
    const step = { ArrowRight: 1, ArrowLeft: -1 }[event.key];
    if (event.ctrlKey || event.altKey || event.metaKey) return;
    if (step && this.parts.hand.contains(event.target)) cards.at((cards.indexOf(event.target) + step) % cards.length)?.focus();
    else if (event.repeat && event.key === "Enter") event.preventDefault();
    else if (!event.repeat) cards.find((card) => card.dataset.number === event.key)?.click();
  }

  send(message) {
    this.complain(this.link.send(message) ? "" : "there is no connection just now; try again in a moment");
  }

  complain(message) {
    this.parts.problem.textContent = message && sentence(message);
  }

  async review(game) {
    try {
      const study = await ask("studies", await ask(`seats/${this.seat.token}/games/${game}`));
      if (this.signal.aborted) return;
      fill(this.parts.study, studyPanel(study, this.seat.seat, `Review of game ${game}`, recordLink(this.seat.token, game, "Download this record")));
      this.parts.study.querySelector("h2").focus({ preventScroll: true });
      this.parts.study.scrollIntoView({ behavior: stillness() ? "instant" : "smooth" });
    } catch (error) {
      this.complain(error.message);
    }
  }
}
