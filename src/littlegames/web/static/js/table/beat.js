// The beat of a turn: the cards turn over, the blow lands, and a knockout shakes the table.
// The board is already drawn as it will stay, and these animations only lead up to that. So a card
// can be played at any moment, and to skip the beat is to cancel them.

import { wantsStillness } from "../ui/controls.js";
import { isKnockout } from "./board.js";
import { allowSounds, playSound, stopSounds } from "./sounds.js";

// Milliseconds after the reveal.
const TURNED_OVER = 300;
const BLOW = 450;
const KNOCKOUT = 600;
const END = 950;

const FACE_DOWN = { transform: "perspective(40rem) rotateY(180deg)" };
const FACE_UP = { transform: "perspective(40rem) rotateY(0)" };
const HIDDEN = { opacity: 0, visibility: "hidden", offset: 0 };
const SHAKE = [0, -7, 6, -4, 2, 0].map((pixels) => ({ translate: `${pixels}px 0` }));
const LAST_SOUNDS = { won: "win", lost: "lose", drawn: "draw" };

let animations = [];

function skipBeat() {
  for (const animation of animations) animation.cancel();
  animations = [];
  stopSounds();
}

/** Any click or key skips the beat, and then does whatever else it would have done. */
export function skipBeatOnInput({ node, signal }) {
  function oninput() {
    skipBeat();
    allowSounds();
  }
  addEventListener("click", oninput, { signal, capture: true });
  addEventListener("keydown", oninput, { signal, capture: true });
  node.onclick = () => {}; // Safari on a phone reports a tap only where something listens for it.
  signal.addEventListener("abort", skipBeat);
}

/** Call this once the new turn has been drawn in `node`. */
export function playBeat(node, view) {
  skipBeat();
  const felt = node.querySelector(".board .felt");
  if (!felt) return; // A review is open in its place.
  const moves = !wantsStillness();
  if (moves) animateTurn(felt, view);
  if (moves) playSound("flip");
  const blowAt = moves ? BLOW : 0;
  const [, , outcome] = view.history.at(-1);
  playSound(isKnockout(view) ? "knockout" : outcome, blowAt);
  if (view.result) playSound(LAST_SOUNDS[view.result], blowAt + KNOCKOUT - BLOW);
}

function animateTurn(felt, view) {
  /** Until `from`, each element waits in its first frame. Without a last frame, it ends as drawn. */
  function animate(elements, frames, from, until) {
    const timing = {
      delay: from,
      duration: until - from,
      fill: "backwards",
      easing: "ease-in-out",
    };
    for (const element of elements) animations.push(element.animate(frames, timing));
  }
  const all = (selector) => felt.querySelectorAll(selector);

  for (const slot of all(".arena .slot")) {
    const frames = lunge(slot, felt.querySelector(".arena"));
    animate([slot], frames, TURNED_OVER, 2 * BLOW - TURNED_OVER);
  }
  animate(all(".arena .turner"), [FACE_DOWN, FACE_UP], 0, TURNED_OVER);
  animate(all(".winner .card"), [{ boxShadow: "none", offset: 0 }], BLOW, BLOW + 200);
  animate(all(".loser .turner"), [{ rotate: "0deg", scale: 1, offset: 0 }], BLOW, BLOW + 200);

  animate(all(".told, .ban, .guess, .after-the-blow"), [HIDDEN], BLOW, BLOW + 150);
  animate(all(".life .earlier"), [{ opacity: 1, offset: 0 }], BLOW, BLOW + 1);
  animate(all(".life .earlier + strong"), [{ opacity: 0, scale: 1.8, offset: 0 }], BLOW, KNOCKOUT);
  animate(all(".meter i"), [{ width: "var(--earlier)", offset: 0 }], BLOW, BLOW + 300);
  animate(all(".change"), [{ ...HIDDEN, scale: 2.5 }], BLOW, BLOW + 250);
  animate(all(".plate.hurt"), SHAKE, BLOW, BLOW + 300);
  animate(all(".plate.hurt"), [{ backgroundColor: "#d8433a", offset: 0.15 }], BLOW, BLOW + 400);

  animate(all(".ending"), [HIDDEN], END - 200, END);
  if (!isKnockout(view)) return;
  animate(all(".knockout"), [{ ...HIDDEN, scale: 3 }], BLOW, KNOCKOUT);
  animate([felt], SHAKE, KNOCKOUT, END);
}

/** The winning card strikes the other, and two that tie meet halfway. The loser stays put. */
function lunge(slot, arena) {
  const other = [...arena.querySelectorAll(".slot")].find((each) => each !== slot);
  let reach = 0.15;
  if (slot.matches(".winner")) reach = 0.55;
  else if (slot.matches(".loser")) reach = 0;
  const x = reach * (other.offsetLeft - slot.offsetLeft);
  const y = reach * (other.offsetTop - slot.offsetTop);
  return [{ translate: `${x}px ${y}px`, offset: 0.5 }];
}
