// A player's past. `#/history?start=N` lists their games from the Nth newest, and
// `#/history/TABLE/GAME/SEAT` is the review of one.

import { announce, confirmFirst, linkButton } from "./controls.js";
import { h } from "./dom.js";
import { historyView } from "./history-view.js";
import { adoptSeats, forgetPlayer, playerPath } from "./player.js";
import { ask } from "./server.js";
import { showStudy } from "./study.js";

const MOST_GAMES = 1_000_000;
const FORGET = {
  question: "Be forgotten?",
  warning:
    "Your history is deleted, with all your tables against the computer, and Psychic starts " +
    "afresh. A friend keeps the games that you played together, without your name. " +
    "This cannot be undone.",
  answer: "Yes, forget me",
};

export async function historyPage(page, table, number, seat) {
  page.name("Your history");
  page.show(h("p", { role: "status" }, "Looking through your games…"));
  await adoptSeats();
  await (table ? showReview(page, table, number, seat) : new History(page).open());
}

class History {
  overview = null;
  listing = null; // `games` from `start` on, of a `total`
  #loads = 0;

  constructor(page) {
    this.page = page;
    page.onsettings = () => this.#turnPage();
  }

  async open() {
    await this.#load();
    this.#awaitJudging().catch((error) => this.page.notify(error.message));
  }

  forget() {
    confirmFirst(FORGET, async () => {
      try {
        await forgetPlayer();
        this.page.note({ start: null });
        await this.#load();
        announce("You are forgotten.");
      } catch (error) {
        this.page.notify(error.message);
      }
    });
  }

  /** Only the latest load is shown. The overview goes first, as it has the games judged. */
  async #load() {
    const load = ++this.#loads;
    const start = this.page.number("start", MOST_GAMES);
    const overview = await ask(playerPath());
    const listing = await ask(`${playerPath()}/games?start=${start}`);
    if (load !== this.#loads) return;
    Object.assign(this, { overview, listing: { ...listing, start } });
    this.page.show(historyView(this));
  }

  /** The server judges some more games each time that it is asked. */
  async #awaitJudging() {
    while (this.overview?.unjudged && !this.page.left) await this.#load();
  }

  async #turnPage() {
    await this.#load().catch((error) => this.page.notify(error.message));
    this.page.node.querySelector(".past h2")?.focus();
  }
}

async function showReview(page, table, number, seat) {
  const path = `${playerPath()}/games/${encodeURIComponent(table)}/${encodeURIComponent(number)}`;
  const firstSeat = seat === "1" ? 1 : 0;
  const study = await ask(`${path}/study?seat=${firstSeat}`);
  const record = { class: "button", href: `api/${path}`, download: true };
  const links = [linkButton("Your history", "#/history"), h("a", record, "Download this record")];
  const extra = h("div", { class: "row" }, links);
  page.useTerms(study);
  showStudy(page, study, { firstSeat, extra });
}
