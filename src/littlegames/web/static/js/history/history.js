// A player's past. `#/history?start=N` lists their games from the Nth newest, and
// `#/history/TABLE/GAME/SEAT` is the review of one.

import { ask } from "../data/server.js";
import { showStudy } from "../review/study.js";
import { announce, confirmFirst, downloadLink, linkButton, row } from "../ui/controls.js";
import { h } from "../ui/dom.js";
import { historyView } from "./history-view.js";
import { adoptSeats, forgetPlayer, playerPath } from "./player.js";

const MOST_GAMES = 1_000_000;
const FORGET = {
  question: "Be forgotten?",
  warning:
    "Your history is deleted, with your solved puzzles and all your tables against the computer, " +
    "and Psychic starts afresh. A friend keeps the games that you played together, without " +
    "your name. This cannot be undone.",
  answer: "Yes, forget me",
};

export async function historyPage(page, table, number, seat) {
  page.name("Your history");
  page.show(h("p", { role: "status" }, "Looking through your games…"));
  await adoptSeats();
  await (table ? showReview(page, table, number, seat) : showGames(page));
}

async function showGames(page) {
  let loads = 0;

  /** Only the latest load is shown. The server judges some more games for each overview. */
  async function load() {
    const thisLoad = ++loads;
    const start = page.number("start", MOST_GAMES);
    const overview = await ask(playerPath());
    const listing = await ask(`${playerPath()}/games?start=${start}`);
    if (thisLoad !== loads || page.left) return;
    const askToForget = () => confirmFirst(FORGET, () => page.attempt(forget));
    page.show(historyView(overview, { ...listing, start }, askToForget));
    if (overview.unjudged) page.attempt(load);
  }

  async function forget() {
    await forgetPlayer();
    page.note({ start: null });
    await load();
    announce("You are forgotten.");
  }

  page.onsettings = async () => {
    await page.attempt(load);
    page.node.querySelector(".past h2")?.focus();
  };
  await load();
}

async function showReview(page, table, number, seat) {
  const path = `${playerPath()}/games/${encodeURIComponent(table)}/${encodeURIComponent(number)}`;
  const firstSeat = seat === "1" ? 1 : 0;
  const study = await ask(`${path}/study?seat=${firstSeat}`);
  const download = downloadLink("Download this record", path);
  const extra = row(linkButton("Your history", "#/history"), download);
  page.useTerms(study);
  showStudy(page, study, { firstSeat, extra });
}
