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
const OTHERS = { human: "Friends", bot: "Others" };
const WHAT_IS_KEPT =
  "The server keeps your games under a key that only this browser has. Clearing the browser's " +
  "data loses that key. With the box unticked, new games are left out, and a table at which " +
  "one was left out stays unrecorded. Only this browser keeps which puzzles you have solved.";
const NOTHING_YET = "Play the Mind Reading game, and your scores, habits and reviews gather here.";
const LEFT_OUT = "is damaged on the server, and is left out here and in the export.";
const WHAT_POINTS_ARE =
  "Points of winning chance a game, by kind of choice. They add up to your gap to Hard.";
const WHAT_GAIN_IS =
  "The figure for choices is the points of winning chance that yours won or lost.";

const levelTitle = (level) => guide.levels.find(({ id }) => id === level)?.title;
const points = (gain, digits) =>
  (100 * gain).toLocaleString("en", {
    signDisplay: "exceptZero",
    maximumFractionDigits: digits,
    minimumFractionDigits: digits,
  });

function tableRow(title, values) {
  const cells = values.map((value) => h("td", {}, value));
  return h("tr", {}, h("th", { scope: "row" }, title), cells);
}

export function historyView(overview, listing, forget) {
  const { games, unjudged, scores, strength, standing, read, damaged } = overview;
  const judging = unjudged > 0 && `Still judging ${count(unjudged, "game")}…`;
  const figures = [
    panel("Your strength", [paragraphs(standing), strength && strengthChart(strength)], "strength"),
    strength && panel("Where the points went", mistakeTable(strength.mistakes), "losses"),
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

/** The levels, and then the player over time, all on one scale. */
function strengthChart({ levels, over_time }) {
  const whole = (share) => Math.round(100 * share);
  function bar(title, score, interval) {
    const [low, high] = (interval ?? [score, score]).map(whole);
    const vars = { score: whole(score), low, high };
    const label = [`${vars.score}%`, interval && h("small", {}, ` ${low}–${high}`)];
    return tableRow(title, [h("div", { class: ["score-bar", interval && "yours"], vars }), label]);
  }
  const rows = [
    Object.entries(levels).map(([level, score]) => bar(levelTitle(level), score)),
    over_time.map(({ first, last, score, ci95 }) => bar(`Games ${first}–${last}`, score, ci95)),
  ];
  return h("table", { "aria-label": "Score against Hard" }, h("tbody", {}, rows));
}

function mistakeTable(mistakes) {
  const rows = mistakes.map(({ text, choices, cost, worst }) => {
    const made = h("small", {}, `${count(choices, "time")}, worst in game ${worst}`);
    return tableRow([text, made], [points(-cost, 1)]);
  });
  return [aside(WHAT_POINTS_ARE), h("table", {}, h("tbody", {}, rows))];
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
  return panel(
    `Your ${count(overview.games, "game")}`,
    [aside(WHAT_GAIN_IS), list, row(turning)],
    "past",
  );
}

function gameRow(game, place) {
  const { table, number, against, opponent, result, turns, decks, gain, date } = game;
  const who = h("bdi", {}, levelTitle(opponent) ?? against);
  const outcome = h("span", { class: result }, capital(result ?? "unfinished"));
  const details = [
    `Game ${place}`,
    dateOf(date),
    [...new Set(decks)].map(isolated).join(" v "),
    count(turns, "turn"),
    gain !== null && `choices ${points(gain, 0)}`,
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
