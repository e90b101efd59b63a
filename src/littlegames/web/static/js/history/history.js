// A player's past. `#/history?start=N` lists their games from the Nth newest, and
// `#/history/TABLE/GAME/SEAT` is the review of one.

import { ask } from "../data/server.js";
import { showStudy } from "../review/study.js";
import { downloadLink, linkButton, row } from "../ui/controls.js";
import { h } from "../ui/dom.js";
import { askToForget } from "./forgetting.js";
import { historyView } from "./history-view.js";
import { adoptSeats, playerPath } from "./player.js";

const MOST_GAMES = 1_000_000;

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
    page.show(historyView(overview, { ...listing, start }, () => askToForget(page)));
    if (overview.unjudged) page.attempt(load);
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
  const download = downloadLink("Download this record", `${path}?seat=${firstSeat}`);
  const extra = row(linkButton("Your history", "#/history"), download);
  page.useTerms(study);
  showStudy(page, study, { firstSeat, extra });
}
