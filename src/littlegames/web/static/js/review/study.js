// A game laid open: the review, and a replay with both hands face up once the game is over.
// The address holds the `turn` that is shown, and the `side` whose choices are judged.

import { studyAt } from "../data/memory.js";
import { chips, counterBadges, face } from "../game/cards.js";
import { dealButton, practicePanel } from "../practice/try-again.js";
import {
  announce,
  aside,
  bringIntoView,
  button,
  heading,
  items,
  paragraphs,
  row,
  toggle,
} from "../ui/controls.js";
import { h } from "../ui/dom.js";
import { count, isolated, percent } from "../ui/words.js";
import { chart } from "./chart.js";
import { coachGrid } from "./grid.js";

const READER = /^You$| \(you\)$/; // as the server calls whoever asked for the study
const HOW_JUDGED =
  "Each choice is judged on what its player knew then, and not on how it turned out. A draw " +
  "counts as half a win. The cards that a player has left are those in hand and in the deck.";

export function recordPage(page, key) {
  const study = studyAt(key);
  if (!study) throw new Error("this tab does not hold that record; load it on the front page");
  // A study that an earlier release left in the browser lists no cards.
  if (study.cards) page.useTerms(study);
  showStudy(page, study, { firstSeat: study.seat });
}

/** Give a whole page to a study. `options` are as for `studyPanel`. */
export function showStudy(page, study, options) {
  const [first, second] = study.names.map(isolated);
  const title = () => (page.settings.again ? "Try again" : [first, " against ", second]);
  const top = () => h("div", { class: "topline" }, heading(title()));
  const titled = { title: "Review and replay", ...options };
  const draw = () => page.draw(() => [top(), studyPanel(study, page, draw, titled)]);
  page.name(`${first} against ${second}`);
  page.onsettings = draw;
  draw();
}

/** `redraw` is called when the turn or side has changed. `firstSeat` is shown on the left. */
export function studyPanel(study, page, redraw, { title, firstSeat = 0, extra }) {
  const last = study.moments.length - 1;
  const turn = page.number("turn", last);
  const side = page.number("side", 1, firstSeat);
  const review = study.reviews[side];
  const start = study.record && { record: study.record, seat: side, turn: Math.max(1, turn) };
  if (start && page.settings.again) return practicePanel(page, redraw, start);

  function change(settings) {
    // If the page grew shorter, it would scroll, and Next would slip from under the finger.
    const shown = page.node.querySelector(".replay");
    shown.style.minHeight = `${shown.offsetHeight}px`;
    page.note(settings);
    redraw();
  }
  function step(wanted) {
    const next = Math.max(0, Math.min(last, wanted));
    change({ turn: next });
    announce(`${caption(study, next, side).join(". ")}.`, study.moments[next].told);
  }
  function look(at) {
    step(at);
    bringIntoView(page.node.querySelector(".replay"), "start");
  }

  const slider = h("input", {
    type: "range",
    min: 0,
    max: last,
    value: turn,
    "aria-label": "Turn",
    "aria-valuetext": caption(study, turn, side).join(". "),
    oninput: ({ target }) => change({ turn: target.value }),
  });
  const back = button("Back", () => step(turn - 1));
  const next = button("Next", () => step(turn + 1), "primary");
  const again = start && dealButton(page, `Try again from turn ${start.turn}`);
  const replay = h(
    "div",
    { class: "replay" },
    h("div", { class: "stepper" }, back, slider, next),
    moment(study, turn, side, firstSeat),
    costlyGrid(study, turn, side),
    start && h("div", { class: "row actions" }, again),
  );
  const judging = review && [
    sides(study.names, side, (each) => change({ side: each })),
    review.story && why(review.story),
    h("h3", {}, "Chance of winning"),
    chart(chancesIn(review), review, turn, step),
    highlights(review, look),
    aside(HOW_JUDGED),
  ];
  return h(
    "section",
    { class: "panel study" },
    h("div", { class: "spread" }, h("h2", {}, title), extra),
    h("p", {}, study.verdict),
    h("div", { class: "halves" }, review && h("div", {}, judging), replay),
  );
}

const chancesIn = (review) => [review.start, ...review.turns.map((turn) => turn.chance)];

/** Which turn it is and, in a finished game, the side's chance of winning. */
function caption({ names, moments, reviews }, turn, side) {
  const where = turn ? `Turn ${turn} of ${moments.length - 1}` : "The deal";
  if (!reviews[side]) return [where];
  const whose = READER.test(names[side]) ? "Your" : `${isolated(names[side])}'s`;
  const { story } = reviews[side];
  // A study that an earlier release left in the browser has only the numbers.
  const chance = story?.chances?.[turn] ?? percent(chancesIn(reviews[side])[turn]);
  return [where, `${whose} chance${turn ? " afterwards" : ""}: ${chance}`];
}

function sides(names, side, choose) {
  const tabs = names.map((name, at) => toggle(isolated(name), at === side, () => choose(at)));
  const group = h("div", { class: "row", role: "group", "aria-label": "Whose chances" }, tabs);
  return h("div", { class: "spread" }, h("h3", {}, "How it went"), group);
}

function why(story) {
  const widest = Math.max(50, ...story.parts.map(([points]) => Math.abs(points)));
  // A study that an earlier release left in the browser has no sentence for a part.
  const parts = story.parts.map(([points, cause, told = `${cause}: ${points} points`]) =>
    h(
      "li",
      { class: points < 0 ? "against" : "for", vars: { size: Math.abs(points) / widest } },
      h("span", {}, told),
    ),
  );
  return [h("p", {}, story.why), h("ul", { class: "split" }, parts)];
}

/** Turns worth a look. A study that an earlier release left in the browser has no `story`. */
function highlights({ story, told, mistakes }, look) {
  const link = ([turn, words]) => (turn ? button(words, () => look(turn), "quiet") : words);
  const list = (title, kind, turns) =>
    turns.length > 0 && [h("h3", {}, title), h("ul", { class: kind }, items(turns.map(link)))];
  const inOrder = [...(story?.turning_points ?? [])].sort(([one], [other]) => one - other);
  const costly = told.map((words, place) => [mistakes[place], words]);
  return [
    list("Turning points", "turning-points", inOrder),
    list("The choices that cost most", "mistakes", costly),
    story?.read_on && [
      h("h3", {}, "Psychic's reads"),
      h("p", {}, story.read_on),
      row(story.reads.map(([turn]) => button(`Turn ${turn}`, () => look(turn)))),
    ],
  ];
}

function moment(study, turn, side, firstSeat) {
  const { names, moments, reviews } = study;
  const { life, cards_left: left, counters, played, winner, told } = moments[turn];
  const {
    hands,
    banned,
    life: lifeBefore,
    cards_left: leftBefore,
  } = moments[Math.max(0, turn - 1)];
  const review = reviews[side];
  const costly = review?.told[review.mistakes.indexOf(turn)];
  const advice = !costly && review?.story?.advice?.[turn - 1];
  const read = new Map(review?.story?.reads).get(turn);
  const players = [firstSeat, 1 - firstSeat].map((seat) => {
    const fate = played && winner !== null && (winner === seat ? "winner" : "loser");
    // A study from an earlier release has no counters, and does not count the cards.
    const badges = counterBadges(counters?.[seat]);
    return h(
      "div",
      { class: ["slot", fate] },
      h("strong", {}, isolated(names[seat])),
      h("span", {}, tellChange(count(lifeBefore[seat], "life", "lives"), played && life[seat])),
      left && h("small", {}, tellChange(count(leftBefore[seat], "card"), played && left[seat])),
      badges.length > 0 && h("span", { class: "counters" }, badges),
      played && h("div", { class: "turner" }, face(played[seat])),
      hands && [h("small", {}, played ? "chosen from" : "holds"), chips(hands[seat])],
      banned?.[seat] && h("span", { class: "ban" }, `No ${banned[seat]}s`),
    );
  });
  const [where, chance] = caption(study, turn, side);
  const words = h(
    "div",
    { class: "told" },
    h("small", {}, where),
    paragraphs(told.slice(played ? 1 : 0)),
    chance && h("strong", {}, chance),
    advice && h("p", {}, advice),
    review?.resigned === turn + 1 && h("p", { class: "resigned" }, `Then: ${study.verdict}`),
  );
  const readNote = read && h("p", { class: "guess" }, read);
  const costlyNote = costly && h("p", { class: "costly" }, costly);
  return h("div", { class: "felt moment" }, costlyNote, readNote, players, words);
}

/** Text such as "5 lives before, 3 after". At the deal, `after` is null and is left out. */
function tellChange(before, after) {
  return after === null ? before : `${before} before, ${after}\u00a0after`;
}

/** Why a card was a mistake. A study that an earlier release left in the browser has no grid. */
function costlyGrid(study, turn, side) {
  const grid = study.reviews[side]?.costly?.find((each) => each.turn === turn)?.grid;
  if (!grid) return null;
  const name = study.names[side];
  const whose = !READER.test(name) && aside(`In this grid, "you" means ${isolated(name)}.`);
  return h("div", { class: "panel hint" }, coachGrid(grid), whose);
}
