// The ladder's own screen, `#/ladder`: the next rival, and every rung with its star and its deck.

import { keepingBox } from "../history/player.js";
import { aside, button, confirmFirst, heading, panel, problem, row } from "../ui/controls.js";
import { h } from "../ui/dom.js";
import { capital } from "../ui/words.js";
import { changeClimb, loadClimb, rivalOf } from "./climb.js";
import { deckChoice, playButton, portrait, star, starCount } from "./parts.js";

const HOW =
  "Every rival but the last has a tell: a habit in the types that it plays. A win takes you up, " +
  "and a right guess at the tell earns a star.";
const WHAT_IS_KEPT =
  "The server keeps your place on the ladder until you are forgotten under Your history. If you " +
  "untick the box, it still keeps your place, but Psychic will not have seen those games.";
const START_AGAIN = {
  question: "Start a new climb?",
  warning:
    "You go back to the first rung, without your stars and decks, and the rivals draw new tells. " +
    "Your games stay in your history.",
  answer: "Yes, start again",
};

export async function ladderPage(page) {
  const show = (climb) => page.draw(() => ladderView(page, climb, show));
  async function load() {
    try {
      show(await loadClimb());
    } catch (error) {
      if (!error.answer?.damaged) throw error;
      page.show(heading("The ladder"), problem(error.message), startAgain(page, null, show));
    }
  }
  page.name("The ladder");
  // Another tab may have played meanwhile.
  addEventListener("focus", () => load().catch(() => {}), { signal: page.signal });
  await load();
}

function ladderView(page, climb, show) {
  const rungs = climb.rivals.map((rival, place) => rung(page, climb, rival, place + 1));
  const counts = h("p", {}, `${climb.beaten} of ${climb.rungs} beaten · `, starCount(climb));
  const kept = [aside(WHAT_IS_KEPT), keepingBox()];
  const again = climb.games > 0 && climb.next && startAgain(page, climb.climb, show);
  return [
    h("div", { class: "topline" }, heading("The ladder"), counts),
    h(
      "div",
      { class: "ladder" },
      climb.next || climb.unfinished ? nextGame(page, climb, show) : summit(page, climb, show),
      h("ol", { class: "panel rungs", reversed: true }, rungs.reverse()),
      panel("How it works", [h("p", {}, HOW), kept, again], "how"),
    ),
  ];
}

function nextGame(page, climb, show) {
  const { unfinished, playing, ending, next } = climb;
  const rival = rivalOf(climb, unfinished ? (playing ?? ending.rival) : next);
  const goingOn = playing ? "Go on with your game" : "Guess its tell";
  const label = unfinished ? goingOn : "Play";
  const skip = () => page.attempt(() => changeClimb({ type: "skip" }).then(show));
  return h(
    "section",
    { class: "felt next-rival" },
    portrait(rival.id),
    h("h2", {}, rival.name),
    h("p", {}, rival.character),
    h("p", {}, h("small", {}, `${rival.lives} lives each · ${rival.deck} deck. `, rival.how_often)),
    row(
      playButton(page, label, { rival: rival.id }),
      climb.can_skip && button("Skip the tutorial", skip, "quiet"),
    ),
    !playing && deckChoice(page, climb, show),
  );
}

function summit(page, climb, show) {
  const more = climb.stars < climb.most_stars && "You can still play a rival for its star. ";
  return h(
    "section",
    { class: "felt next-rival" },
    star(true),
    h("h2", {}, "You are at the top"),
    h("p", {}, more, "In a new climb, every rival has a new tell."),
    row(startAgain(page, climb.climb, show, "primary")),
    deckChoice(page, climb, show),
  );
}

function startAgain(page, number, show, kind) {
  const restart = () => changeClimb({ type: "restart", climb: number }).then(show);
  const ask = () => confirmFirst(START_AGAIN, () => page.attempt(restart));
  return button("Start a new climb", ask, kind);
}

function rung(page, climb, rival, number) {
  const { id, name, deck, open, beaten, tell } = rival;
  const isNext = id === climb.next;
  let standing = "";
  if (beaten) standing = "Beaten";
  else if (isNext) standing = "Next";
  else if (open) standing = "Skipped";
  const [startingDeck] = climb.decks;
  const prize = deck !== startingDeck && `${beaten ? "you won" : "win"} its ${deck} deck`;
  const label = ["Play", h("span", { class: "unseen" }, ` ${name} again`)];
  return h(
    "li",
    { key: id, class: [isNext && "next", !open && "locked"] },
    h("span", { class: "number" }, number),
    portrait(id),
    h(
      "div",
      {},
      h("strong", {}, name, rival.offers_star && star(rival.star)),
      rival.star && h("span", { class: "unseen" }, "Star earned."),
      h("small", {}, capital([standing, prize].filter(Boolean).join(" · "))),
      tell && h("small", {}, `Its tell${beaten ? " was" : ""}: ${tell}`),
    ),
    open && !isNext && !climb.unfinished && playButton(page, label, { rival: id, kind: "quiet" }),
  );
}
