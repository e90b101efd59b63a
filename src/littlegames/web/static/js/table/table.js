// A seat at a Mind Reading table: takes pictures from the server, and sends choices back.
// With `?review=GAME` in its address, it shows that game's review and stays connected.

import { seats, updateSeat } from "../data/memory.js";
import { ask } from "../data/server.js";
import { nameOf } from "../game/cards.js";
import { Link } from "../seats/link.js";
import { announce, confirmFirst, isRepeat } from "../ui/controls.js";
import { address } from "../ui/router.js";
import { playBeat, skipBeatOnInput } from "./beat.js";
import { playByKeys, showExchange, showHint } from "./layout.js";
import { narrate } from "./narration.js";
import { tableView } from "./table-view.js";

// A click this soon after a deal or a game's end was aimed at whatever was there before.
const SETTLING_TIME = 450;
const ENDINGS = ["resign", "leave"];
const CONNECTION = "connection"; // what has failed, if an error names no action
const NO_SEAT =
  "this browser holds no seat at that table. To join a friend, ask for the invite link";

/** A new invite starts again from game 1, so a game's number alone does not tell it apart. */
const isSameGame = (one, other) =>
  one.game === other.game && one.invite_number === other.invite_number;

function whatChanged(earlier, table) {
  if (earlier.invite_number !== table.invite_number) return "a new link has been made";
  return earlier.game ? "a new game has begun" : "your friend has joined";
}

export function tablePage(page, id, number) {
  const seat = seats().find((each) => each.table === id && String(each.seat) === number);
  if (!seat) throw new Error(NO_SEAT);
  return new Promise((seated) => new Table(page, seat, seated));
}

export class Table {
  state = "connecting";
  table = null; // the server's latest picture
  invitation = null;
  hint = null;
  study = null; // of the game under review
  refusal = "";
  gone = false; // whether the server has said that it no longer has this seat
  revealed = false; // whether the last exchange was turned over while this page watched
  turning = false; // whether clicks are being ignored, for SETTLING_TIME
  #settling;
  #failure = null; // what the notice is about: an action's id, or the path of a request

  constructor(page, seat, onSeated) {
    Object.assign(this, { page, seat, onSeated });
    const hear = (message) => this.#hear(message);
    this.link = new Link(seat.token, page.signal, hear, (state) => {
      this.state = state;
      if (state === "refused") this.#refused();
      this.draw();
    });
    playByKeys(this);
    skipBeatOnInput(page);
    page.onsettings = () => this.#openReview(true);
    this.draw();
    this.#openReview(false);
  }

  get playing() {
    return Boolean(this.table?.view) && !this.table.view.result && !this.table.closed;
  }

  get reviewing() {
    return this.page.number("review", Infinity);
  }

  /** This turn's choice, whether or not the server has it yet. */
  get chosen() {
    if (!this.playing) return null;
    const { table } = this;
    const isForNow = (move) => isSameGame(move, table) && move.turn === table.view.turn;
    return table.chosen ?? this.link.pending.find(isForNow);
  }

  draw() {
    const waited = this.playing && !this.chosen && "Your move";
    const offered = this.table?.rematch === "opponent" && "Rematch offered";
    this.page.name(waited || offered, "Mind Reading");
    this.page.draw(() => tableView(this));
  }

  act(action) {
    this.page.notify();
    this.link.act({ ...action, invite_number: this.table.invite_number });
    this.draw();
  }

  /** Ask first, and act only if the question is still about the same game. */
  confirm(wording, type) {
    const asked = this.table;
    confirmFirst(wording, () => {
      if (isSameGame(asked, this.table)) return this.act({ type, game: asked.game });
      this.page.notify(`${whatChanged(asked, this.table)} meanwhile, so the table stays as it is`);
    });
  }

  play(card, event) {
    const { game, view } = this.table;
    if (this.chosen || this.turning || isRepeat(event)) return;
    if (card && !view.legal.includes(card)) {
      this.page.notify(`${nameOf(card)} is banned: ${view.me.ban_reason}`);
    } else {
      this.act({ type: "move", game, turn: view.turn, card });
    }
  }

  review(game) {
    this.page.go(address(this.page.path, { review: game }));
  }

  #find(selector) {
    return this.page.node.querySelector(selector);
  }

  /**
   * A refusal may be temporary, as when the seat has too many tabs, so ask whether the seat is
   * gone.
   */
  async #refused() {
    this.page.notify(); // The page itself now gives the reason.
    const answer = await ask("seats", { tokens: [this.seat.token] }).catch(() => null);
    this.gone = answer?.seats[0] === null;
    this.draw();
  }

  /** Show why something failed. The page retries some things by itself: see `#succeeded`. */
  #failed(what, why) {
    this.#failure = what;
    this.page.notify(why);
  }

  #succeeded(what) {
    if (what !== this.#failure) return;
    this.#failure = null;
    this.page.notify();
  }

  #hear(message) {
    if (message.type === "table") return this.#update(message);
    if (message.type === "welcome") {
      this.terms = message;
      this.page.useTerms(message);
      this.#succeeded(CONNECTION);
    } else if (message.type === "error") {
      this.refusal = message.message;
      if (this.table) this.#failed(message.id ?? CONNECTION, message.message);
    } else if (message.type === "done") {
      this.#succeeded(message.id);
    } else if (message.type === "hint" && message.turn === this.table.view.turn) {
      this.hint = message;
      announce(message.told);
    }
    this.draw();
    if (message === this.hint) showHint(this.page);
  }

  #update(table) {
    const earlier = this.table;
    const before = earlier && isSameGame(earlier, table) ? earlier : null;
    const revealing = table.view?.history.length > before?.view?.history.length;
    this.table = table;
    this.onSeated();
    updateSeat(this.seat, { closed: table.closed });
    if (!table.invite) this.invitation = null;
    if (table.invite) this.#fetchInvitation(table.invite);
    if (revealing || !before) this.#beginTurn(revealing);
    const ended = before && (table.verdict !== before.verdict || table.closed !== before.closed);
    const endedByThem = ended && !this.link.pending.some(({ type }) => ENDINGS.includes(type));
    if (endedByThem || (earlier && !before)) this.#settle();
    this.draw();
    if (revealing) playBeat(this.page.node, table.view);
    // At a game's start or end the keyboard goes to the hand as a whole, where Enter does no harm.
    if (!before || ended) this.#find(".hand")?.focus({ preventScroll: true });
    if (revealing) showExchange(this.page);
    narrate(table, before, revealing, this.terms.rules);
    // Whoever asked for the new game from a review is taken to it.
    if (earlier && !before && this.reviewing && this.#askedForRematch(earlier)) this.review(null);
  }

  #askedForRematch(earlier) {
    return earlier.rematch === "me" || this.link.pending.some(({ type }) => type === "rematch");
  }

  #beginTurn(revealing) {
    this.hint = null;
    this.revealed = revealing;
    this.page.notify();
  }

  #settle() {
    this.turning = true;
    clearTimeout(this.#settling);
    this.#settling = setTimeout(() => {
      this.turning = false;
      this.draw();
    }, SETTLING_TIME);
  }

  async #fetchInvitation(invite) {
    const path = `invites/${invite}`;
    try {
      const offer = await ask(path);
      this.#succeeded(path);
      if (invite === this.table.invite) this.invitation = { offer, path };
      this.draw();
    } catch (error) {
      // A refusal means that the invite was used meanwhile, and a new picture is on its way.
      if (invite === this.table.invite && error.status !== 404) this.#failed(path, error.message);
    }
  }

  async #openReview(moved) {
    const game = this.reviewing;
    if (this.study?.number !== game) this.study = null;
    this.draw();
    if (moved) this.#find("h1")?.focus();
    if (!game || this.study) return;
    try {
      const study = await ask(`seats/${this.seat.token}/games/${game}/study`);
      if (game === this.reviewing) this.study = { ...study, number: game };
    } catch (error) {
      if (game !== this.reviewing) return;
      this.page.note({ review: null, turn: null, side: null });
      this.page.notify(error.message);
    }
    this.draw();
  }
}
