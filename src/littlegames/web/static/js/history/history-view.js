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
import { capital, count, dateOf, isolated } from "../ui/words.js";
import { keepingBox, playerPath } from "./player.js";

const GAMES_A_PAGE = 50;
const RESULTS = ["won", "lost", "drawn"];
const OTHERS = { rival: "Ladder rivals", human: "Friends", bot: "Others" };
const WHAT_IS_KEPT = [
  "Your history is stored on the server, and this browser holds the only key to it. If you clear " +
    "the browser's data, you can no longer open it. The list of puzzles that you have solved " +
    "stays in this browser.",
  "If you untick the box, new games are left out of your history. Once a game is left out, so " +
    "are all later games at the same table, even if you tick the box again.",
];
const NOTHING_YET = "Play the Mind Reading game, and your scores, habits and reviews gather here.";
const LEFT_OUT = "is damaged on the server, and is left out here and in the export.";
const WHAT_POINTS_ARE =
  "Points measure your chance of winning: a choice that takes it from 50% to 45% costs 5 points.";
const WHAT_GAIN_IS = `${WHAT_POINTS_ARE} Each line adds up all your choices in that game.`;
const WHAT_KINDS_COST = "What each kind of choice cost you in an average game.";
const WHAT_BARS_ARE = "Games won against Hard. The line across your bar is its likely range.";

const levelTitle = (level) => guide.levels.find(({ id }) => id === level)?.title;

function tableRow(title, values) {
  const cells = values.map((value) => h("td", {}, value));
  return h("tr", {}, h("th", { scope: "row" }, title), cells);
}

export function historyView(overview, listing, forget) {
  const { games, unjudged, scores, strength, standing, read, damaged } = overview;
  const judging = unjudged > 0 && `Still judging ${count(unjudged, "game")}…`;
  const figures = [
    panel("Your strength", [paragraphs(standing), strength && strengthChart(strength)], "strength"),
    strength && panel("What your choices cost", mistakeTable(strength.mistakes), "losses"),
    panel("Your habits, as Psychic reads them", paragraphs(read), "habits"),
    panel("Your score", scoreTable(scores), "scores"),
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
    tableRow(
      levelTitle(opponent) ?? OTHERS[opponent],
      RESULTS.map((result) => score[result]),
    ),
  );
  const titles = ["against", ...RESULTS].map((each) => h("th", { scope: "col" }, capital(each)));
  if (!rows.length) return h("p", {}, "You have not finished a game yet.");
  return h("table", {}, h("thead", {}, h("tr", {}, titles)), h("tbody", {}, rows));
}

/** The player, the levels and then the player's progress, all on one scale. */
function strengthChart({ score, ci95, levels, over_time }) {
  const title = (words) => h("tr", {}, h("td", { colspan: 3, class: "aside" }, words));
  const now = [
    title(WHAT_BARS_ARE),
    bar("You", score, ci95),
    Object.entries(levels).map(([level, itsScore]) => bar(levelTitle(level), itsScore)),
  ];
  // A single stretch of games would only repeat the first bar.
  const progress = over_time.length > 1 && [
    title("Your strength over time, oldest games first."),
    over_time.map((each) => bar(`Games ${each.first}–${each.last}`, each.score, each.ci95)),
  ];
  return h("table", { "aria-label": "Games won against Hard" }, h("tbody", {}, now, progress));
}

/** Only the player's own bars have a `likely` range. */
function bar(title, score, likely) {
  const [low, high] = (likely ?? [score, score]).map(percent);
  const vars = { score: percent(score), low, high };
  const label = [`${vars.score}%`, likely && h("small", {}, ` (${low} to ${high})`)];
  return tableRow(title, [h("div", { class: ["score-bar", likely && "yours"], vars }), label]);
}

const percent = (share) => Math.round(100 * share);

function mistakeTable(mistakes) {
  const rows = mistakes.map(({ text, choices, cost, worst }) => {
    const points = Math.round(1000 * cost) / 10;
    const where = points > 0 ? `, and it cost most in game ${worst}` : "";
    const made = choices === 1 ? `once, in game ${worst}` : `${choices} times in all${where}`;
    const figure = `${points < 0 ? "gained" : "cost"} ${Math.abs(points).toFixed(1)}`;
    return tableRow([text, h("small", {}, made)], [figure]);
  });
  return [aside(`${WHAT_KINDS_COST} ${WHAT_POINTS_ARE}`), h("table", {}, h("tbody", {}, rows))];
}

/**
 * A page of games. `start` and `total` include damaged games, but the title and the games' numbers
 * do not.
 */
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
  return panel(
    `Your ${count(overview.games, "game")}`,
    [aside(WHAT_GAIN_IS), list, row(turning)],
    "past",
  );
}

function gameRow(game, place) {
  const { table, number, against, opponent, result, turns, decks, gain_text, date } = game;
  const who = h("bdi", {}, levelTitle(opponent) ?? against);
  const outcome = h("span", { class: result }, capital(result ?? "unfinished"));
  const details = [
    `Game ${place}`,
    dateOf(date),
    [...new Set(decks)].map((deck) => `${isolated(deck)} deck`).join(" v "),
    count(turns, "turn"),
    gain_text && `your ${gain_text}`,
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
  return panel("What is kept", [paragraphs(WHAT_IS_KEPT), keepingBox(), actions]);
}
