// Forget me. The server forgets every seat that this browser holds, and then the browser clears
// what it stores about the player. Each tab has storage of its own, which only it can clear.

import {
  BROWSER,
  clearPlayer,
  formerTokens,
  lastForgetting,
  MOST_SEATS,
  randomKey,
  recall,
  remember,
  seats,
  TAB,
} from "../data/memory.js";
import { moveOldKeys } from "../data/old-keys.js";
import { ask } from "../data/server.js";
import { claimedTokens } from "../seats/seats.js";
import { confirmFirst, heading, linkButton, paragraphs, row } from "../ui/controls.js";
import { h } from "../ui/dom.js";
import { playerPath } from "./player.js";

const ADDRESS = "#/forgotten";
const QUESTION = {
  question: "Delete everything about you?",
  warning:
    "This deletes your history, your place on the ladder, your solved puzzles and every seat that " +
    "this browser holds, even one that you also use on another device. A table with a friend " +
    "closes, and a game in play there is resigned. Your friend keeps the games that you played " +
    "together, without your name. This cannot be undone.",
  answer: "Yes, forget me",
};
const DONE = [
  "The server has deleted your history and every seat that this browser held. Friends keep the " +
    "games that you played together, without your name.",
  "This browser has kept only your theme and your drafts in the card workshop.",
];

let justForgotten = false;

export function askToForget(page) {
  confirmFirst(QUESTION, () => page.attempt(forget));
}

/** The browser is cleared only once the server has forgotten, so that a failure can be retried. */
async function forget() {
  moveOldKeys(); // A tab that still runs an earlier release may have stored more.
  const sent = new Set();
  do {
    const tokens = heldTokens(sent).slice(0, MOST_SEATS);
    await ask(playerPath(), { tokens }, "DELETE");
    for (const token of tokens) sent.add(token);
  } while (heldTokens(sent).length);
  clearPlayer(BROWSER);
  remember("last forgetting", randomKey(8));
  showIfForgotten();
}

function heldTokens(besides) {
  const tokens = [...seats().map(({ token }) => token), ...formerTokens(), ...claimedTokens()];
  return tokens.filter((token) => !besides.has(token));
}

/** A tab that was asleep, closed or on another site is cleared as soon as it comes back. */
export function watchForForgetting() {
  if (tabIsBehind()) clearTab();
  for (const event of ["storage", "pageshow", "visibilitychange"]) {
    addEventListener(event, showIfForgotten);
  }
}

const tabIsBehind = () => lastForgetting() && lastForgetting() !== recall("cleared after", TAB);

function clearTab() {
  clearPlayer(TAB);
  remember("cleared after", lastForgetting(), TAB);
}

/** The open page must be left, or it would store again what has been typed into it. */
function showIfForgotten() {
  if (!tabIsBehind()) return;
  clearTab();
  justForgotten = location.hash !== ADDRESS;
  location.hash = ADDRESS;
}

export function forgottenPage(page) {
  // Back can lead here after more games, when these words would be untrue.
  if (!justForgotten) return page.redirect("#/");
  justForgotten = false;
  clearTab(); // The page before this one may have stored something as it closed.
  document.querySelector("#announcer").replaceChildren(); // It may have spoken the name.
  page.name("You are forgotten");
  const onward = row(linkButton("Back to the games", "#/", "primary"));
  page.show(
    h("section", { class: "panel narrow" }, heading("You are forgotten"), paragraphs(DONE), onward),
  );
}
