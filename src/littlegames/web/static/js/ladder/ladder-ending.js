// After a game of the ladder: the guess, the reveal, and the way on. `seat` is a `Table`.

import {
  aside,
  bringIntoView,
  button,
  downloadLink,
  linkButton,
  paragraphs,
  row,
} from "../ui/controls.js";
import { h } from "../ui/dom.js";
import { rivalOf } from "./climb.js";
import { deckChoice, playButton, portrait, star } from "./parts.js";
import { allTurns } from "./strip.js";

const HEADINGS = { won: "You win!", lost: "You lose", drawn: "A draw" };
const HOW_TO_READ = "▲ attack, ■ block, ● throw, each with the lives left. The winner is ringed.";
const FOLLOWED = "Gold turns followed the tell.";
const NOT_FOLLOWED = "On dashed turns the tell applied, and was not followed.";

export function ladderEnding(seat) {
  const { game, view, verdict, ladder, read = [] } = seat.table;
  const ending = ladder.climb?.ending;
  const psychic = h("blockquote", {}, h("h3", {}, "Psychic's read"), paragraphs(read));
  const studying = row(
    button("Review and replay", () => seat.review(game)),
    downloadLink("Download record", `seats/${seat.seat.token}/games/${game}`),
  );
  return h(
    "div",
    { class: ["ending on-ladder", view.result], inert: seat.turning },
    h("h2", {}, HEADINGS[view.result] ?? "This game was left unfinished"),
    h("p", {}, ending ? ending.progress.join(" ") : verdict),
    ending && (ending.verdict || ending.reveal) && tellPanel(seat, ending),
    read.length > 0 && psychic,
    !ending?.waiting && [
      ending && deckChoice(seat.page, ladder.climb),
      h("div", { class: "onward" }, ladderOffers(seat)),
      verdict && studying,
    ],
  );
}

/** The buttons that lead to another game. There are none until the guess is made or passed. */
export function ladderOffers({ page, table: { ladder } }) {
  const { climb, rival } = ladder;
  if (!climb) return linkButton("Go on with the ladder", "#/ladder", "primary");
  if (climb.ending?.waiting) return null;
  const again = (label, kind) => playButton(page, label, { rival: rival.id, kind });
  if (climb.next === rival.id) return again("Try again");
  const { offers_star: offersStar, star: hasStar } = rivalOf(climb, rival.id);
  const next = rivalOf(climb, climb.next);
  return [
    next
      ? playButton(page, [portrait(next.id), `Next: ${next.name}`], { rival: next.id })
      : linkButton("See your climb", "#/ladder", "primary"),
    offersStar && !hasStar && again("Play again for the star", "plain"),
  ];
}

function tellPanel(seat, ending) {
  const { verdict, waiting, right, reveal, guesses, guessed } = ending;
  const { ladder } = seat.table;
  return h(
    "section",
    { class: "tell", tabindex: -1, "aria-label": "The tell" },
    h(
      "div",
      { role: "status" },
      verdict &&
        h("p", { class: ["verdict-on-guess", right && "right"] }, right && star(true), verdict),
      right === false && aside(`You guessed: ${guesses[guessed]}`),
      reveal && [
        h("h3", {}, `${ladder.rival.name}'s tell`),
        h("p", { class: "secret" }, reveal.tell),
      ],
    ),
    allTurns(ladder, reveal?.calls),
    ladder.strip.length > 0 && aside(legend(reveal?.calls)),
    reveal && h("p", {}, reveal.lines.join(" ")),
    waiting && guessButtons(seat, guesses),
  );
}

/** Explain only the marks that the strip has. */
function legend(calls = []) {
  const marks = new Set(calls.map(({ followed }) => (followed ? FOLLOWED : NOT_FOLLOWED)));
  return [...marks].join(" ") || HOW_TO_READ;
}

function guessButtons(seat, guesses) {
  const sent = seat.link.pending.find(({ type }) => type === "guess");
  function guess(choice) {
    if (sent) return;
    seat.act({ type: "guess", choice });
    bringIntoView(seat.page.node.querySelector(".tell"), "start"); // The answer comes at its top.
  }
  const option = (label, choice, kind) => {
    const attributes = {
      class: [kind, sent?.choice === choice && "sent"],
      "aria-disabled": String(Boolean(sent)),
      onclick: () => guess(choice),
    };
    return h("button", attributes, label);
  };
  const options = guesses.map((words, place) => option(words, place));
  return h("div", { class: "guesses" }, options, option("Pass", null, "quiet"));
}
