// The seats that this browser holds, and how their tables stand now.

import { addressOf, forgetSeat, seats } from "../data/memory.js";
import { ask } from "../data/server.js";
import { deliverPending } from "../seats/link.js";
import { recoverSeats } from "../seats/seats.js";
import { confirmFirst, fold, panel } from "../ui/controls.js";
import { h } from "../ui/dom.js";
import { dateOf, midSentence } from "../ui/words.js";

const MOST_SHOWN = 6;
const REFRESH_EVERY = 10_000;
const REMOVE = { question: "Remove this table?", answer: "Yes, remove it" };
const LOSES_REVIEWS = "You will not be able to open it again.";
const CLOSES = "It closes for both seats, and a game in play is resigned.";

export class YourTables {
  #rows = new Map(); // by token; null for a seat that the server does not know
  #failed = false;
  // The order is fixed as the page opens, so that no row moves from under a finger.
  #seats = seats().sort((a, b) => Boolean(a.closed) - Boolean(b.closed));

  constructor(page, redraw) {
    Object.assign(this, { page, redraw });
    const timer = setInterval(() => {
      if (!document.hidden) this.#refresh();
    }, REFRESH_EVERY);
    page.signal.addEventListener("abort", () => clearInterval(timer));
    this.#refresh();
  }

  view() {
    // Play leads to a game of the ladder, so those are not listed.
    const rows = this.#seats.filter((seat) => !seat.ladder).map((seat) => this.#row(seat));
    const list = (some) => h("ul", { class: "links" }, some);
    const older = fold("Older tables", list(rows.slice(MOST_SHOWN)));
    const lists = [list(rows.slice(0, MOST_SHOWN)), rows.length > MOST_SHOWN && older];
    return rows.length > 0 && panel("Your tables", lists);
  }

  #row(seat) {
    const row = this.#rows.get(seat.token);
    const title = row ? titleOf(row) : "A Mind Reading table";
    const untold = this.#failed ? "The server cannot be reached" : "Asking the server…";
    const withoutRow = row === null ? "This seat is gone" : untold;
    const state = row ? stateOf(row) : withoutRow;
    const date = row ? dateOf(row.changed) : "\u00a0";
    const words = [h("strong", {}, title), h("small", {}, state), h("small", {}, date)];
    const onclick = () => this.#remove(seat);
    return h(
      "li",
      { key: seat.token, class: row?.state },
      h("a", { href: addressOf(seat) }, words),
      h("button", { class: "quiet", "aria-label": `Remove: ${title}`, onclick }, "Remove"),
    );
  }

  async #refresh() {
    try {
      await recoverSeats();
      const tokens = seats().map(({ token }) => token);
      for (const token of tokens) await deliverPending(token);
      const answer = tokens.length > 0 && (await ask("seats", { tokens }));
      this.#rows = new Map(tokens.map((token, place) => [token, answer.seats[place]]));
      this.#failed = false;
    } catch {
      this.#rows.clear();
      this.#failed = true;
    }
    this.#catchUp();
  }

  /** Follow the browser's list of seats, which another tab may have changed too. */
  #catchUp() {
    const held = new Map(seats().map((seat) => [seat.token, seat]));
    const order = new Set([...this.#seats.map(({ token }) => token), ...held.keys()]);
    this.#seats = [...order].filter((token) => held.has(token)).map((token) => held.get(token));
    this.redraw();
  }

  #remove(seat) {
    const row = this.#rows.get(seat.token);
    const open = row !== null && !row?.closed;
    const warning = open ? `${CLOSES} ${LOSES_REVIEWS}` : LOSES_REVIEWS;
    confirmFirst({ ...REMOVE, warning }, async () => {
      try {
        const leave = { type: "leave", game: row?.game, invite_number: row?.invite_number };
        if (open) await ask(`seats/${seat.token}`, leave);
        forgetSeat(seat);
        this.#catchUp();
      } catch (error) {
        this.page.notify(error.message);
        this.#refresh();
      }
    });
  }
}

const titleOf = ({ opponent_name: name }) =>
  name ? `Against ${midSentence(name)}` : "A table for a friend";

function stateOf({ state, game, turn, outcomes, rematch, closed, left }) {
  const last = outcomes.length > 0 ? `Game ${outcomes.length} ${outcomes.at(-1)}` : "No game ended";
  const offer = { me: " · You offered a rematch", opponent: " · They offer a rematch" }[rematch];
  const leaver = { me: "You left", opponent: "They left" }[left];
  return {
    waiting: "Waiting for them to join",
    "your-move": `Your move · Game ${game}, turn ${turn}`,
    "their-move": `Their move · Game ${game}, turn ${turn}`,
    over: `${last}${offer ?? ""}`,
    closed: closed === "damaged" ? "Damaged on the server" : `${leaver ?? "Closed"} · ${last}`,
  }[state];
}
