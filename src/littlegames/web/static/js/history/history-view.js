// What the history page shows.

import { addressOf, seats } from "../data/memory.js";
import { guide } from "../data/server.js";
import {
  aside,
  button,
  downloadLink,
  heading,
  linkButton,
  panel,
  paragraphs,
  row,
} from "../ui/controls.js";
import { h } from "../ui/dom.js";
import { address } from "../ui/router.js";
import { capital, count, dateOf } from "../ui/words.js";
import { keepingBox, playerPath } from "./player.js";

const GAMES_A_PAGE = 50;
const RESULTS = ["won", "lost", "drawn"];
const OTHERS = { human: "Friends", bot: "Others" };
const WHAT_IS_KEPT =
  "The server keeps your games under a key that only this browser has. Clearing the browser's " +
  "data loses that key. With the box unticked, new games are left out, and a table at which " +
  "one was left out stays unrecorded.";
const NOTHING_YET = "Play the Mind Reading game, and your scores, habits and reviews gather here.";
const LEFT_OUT = "is damaged on the server, and is left out here and in the export.";
const WHAT_COST_IS =
  "What your average choice took from your chance of winning, in percentage points. " +
  "Lower is better.";

const levelTitle = (level) => guide.levels.find(({ id }) => id === level)?.title;
const points = (cost) => (100 * cost).toFixed(1);

export function historyView(overview, listing, forget) {
  const { games, unjudged, scores, costs, read, damaged } = overview;
  const judging = unjudged > 0 && `Still judging ${count(unjudged, "game")}…`;
  const figures = [
    panel("Your habits, as Psychic reads them", paragraphs(read), "habits"),
    panel("Your score", scoreTable(scores), "scores"),
    panel("What a choice cost", costChart(costs)),
  ];
  return h(
    "div",
    { class: "history" },
    h("div", { class: "topline" }, heading("Your history"), h("p", { role: "status" }, judging)),
    paragraphs(damaged.map(({ date }) => `Your game of ${dateOf(date)} ${LEFT_OUT}`)),
    h(
      "div",
      { class: ["stack", games ? "columns" : "narrow"] },
      games ? [h("div", { class: "stack" }, figures), gameList(listing, overview)] : nothingYet(),
      keptData(games, forget),
    ),
  );
}

function nothingYet() {
  const play = linkButton("Play a game", "#/", "primary");
  return panel("No games yet", [h("p", {}, NOTHING_YET), play], "none-yet");
}

function scoreTable(scores) {
  const rows = Object.entries(scores).map(([opponent, score]) =>
    h(
      "tr",
      { key: opponent },
      h("th", { scope: "row" }, levelTitle(opponent) ?? OTHERS[opponent]),
      RESULTS.map((result) => h("td", {}, score[result])),
    ),
  );
  const titles = ["against", ...RESULTS].map((each) => h("th", { scope: "col" }, capital(each)));
  if (!rows.length) return h("p", {}, "You have not finished a game yet.");
  return h("table", {}, h("thead", {}, h("tr", {}, titles)), h("tbody", {}, rows));
}

/** A column for each stretch of games, oldest first. It is a list, so it can be read out. */
function costChart(costs) {
  if (!costs.length) return h("p", {}, "None of your choices has been judged yet.");
  const dearest = Math.max(...costs.map(({ cost }) => cost)) || 1;
  const columns = costs.map(({ first, last, cost }) => {
    const games = first === last ? `Game ${first}` : `Games ${first} to ${last}`;
    const column = { title: games, vars: { share: cost / dearest } };
    return h("li", column, h("span", { class: "unseen" }, `${games}: `), points(cost));
  });
  const ends = [...new Set([costs[0].first, costs.at(-1).last])];
  const axis = ends.map((game) => h("span", {}, `game ${game}`));
  const chart = [h("ol", {}, columns), h("div", { "aria-hidden": "true" }, axis)];
  return [aside(WHAT_COST_IS), h("div", { class: "cost-chart" }, chart)];
}

/** `start` and `total` count damaged games too, but the title and the games' numbers do not. */
function gameList({ games, start, total }, overview) {
  const damagedBefore = overview.damaged.filter(({ date }) => date > games[0]?.date).length;
  const newest = overview.games - Math.max(0, start - damagedBefore);
  const from = (first) => address("history", { start: Math.max(0, first) || null });
  const turning = [
    start > 0 && linkButton("Newer games", from(Math.min(start, total) - GAMES_A_PAGE)),
    start + GAMES_A_PAGE < total && linkButton("Older games", from(start + GAMES_A_PAGE)),
  ];
  const rows = games.map((game, place) => gameRow(game, newest - place));
  const list = h("ul", { "aria-label": "Games, newest first" }, rows);
  return panel(`Your ${count(overview.games, "game")}`, [list, row(turning)], "past");
}

function gameRow(game, place) {
  const { table, number, against, opponent, result, turns, cost, date } = game;
  const who = h("bdi", {}, levelTitle(opponent) ?? against);
  const outcome = h("span", { class: result }, capital(result ?? "unfinished"));
  const details = [
    `Game ${place}`,
    dateOf(date),
    count(turns, "turn"),
    cost !== null && `cost ${points(cost)}`,
  ];
  const words = h(
    "div",
    {},
    h("strong", {}, outcome, " against ", who),
    h("small", {}, details.filter(Boolean).join(" · ")),
  );
  return h("li", { key: `${table} ${number} ${game.seat}` }, words, nextStep(game, place));
}

/** A finished game leads to its review, and one that can still be played to its table. */
function nextStep({ table, number, seat, result, open }, place) {
  const link = (label, href) =>
    h("a", { class: "button", href }, label, h("span", { class: "unseen" }, ` game ${place}`));
  if (result) return link("Review", `#/history/${table}/${number}/${seat}`);
  const held = seats().find((each) => each.table === table && each.seat === seat);
  return open && held && link("Resume", addressOf(held));
}

function keptData(games, forget) {
  const actions = row(
    games > 0 && downloadLink("Export my games", `${playerPath()}/export`),
    button("Forget me", forget),
  );
  return panel("What is kept", [h("p", {}, WHAT_IS_KEPT), keepingBox(), actions]);
}
