// A card's picture: the one drawn for it in art.svg, or else one put together from parts there.

import { guide } from "../data/server.js";
import { picture, svg } from "../ui/dom.js";

const FIGURES = {
  attack: ["punch", "kick", "hammer"],
  block: ["shield", "targe", "wall"],
  throw: ["tumble", "whirl", "lasso"],
};
// Any other effect has one sign, which is named after its column.
const SIGN_BY_VALUE = {
  damage: (lives) => (lives > 2 ? "heavy-damage" : "damage"),
  draw: (cards) => (cards > 1 ? "draws" : "draw"),
  ban: (type) => `ban-${type}`,
};
const TWIN_LETTER = /-[b-z]$/;
const OUTLINE = 2.8;

// By the number of effects: [x, y, scale] for the type's figure, and then for each effect's sign.
// biome-ignore format: a row for each layout
const LAYOUTS = [
  [[60, 42, 1.1]],
  [[40, 43, 0.98], [93, 40, 1.15]],
  [[38, 43, 0.98], [91, 22, 0.9], [96, 62, 0.9]],
  [[36, 43, 0.92], [79, 18, 0.72], [102, 42, 0.72], [79, 66, 0.72]],
  [[60, 42, 0.85], [102, 20, 0.75], [102, 64, 0.75], [18, 20, 0.75], [18, 64, 0.75]],
];
// biome-ignore format: one row
const RING = [[101, 16], [19, 16], [101, 68], [19, 68], [104, 42], [16, 42], [60, 11], [60, 73]];

function layoutFor(signs) {
  const figure = signs > 6 ? [60, 42, 0.58] : [60, 42, 0.82];
  return LAYOUTS[signs] ?? [figure, ...RING.map(([x, y]) => [x, y, 0.58])];
}

export function artOf(card) {
  const drawn = [card.id, card.id.replace(TWIN_LETTER, "")]
    .map((id) => `${card.type}-${id}`) // No other id on the page begins with a type and a hyphen.
    .find((symbol) => document.getElementById(symbol));
  return drawn ? picture(drawn, "art") : composed(card);
}

function composed(card) {
  const signs = signsOf(card);
  const [middle, ...around] = layoutFor(signs.length);
  const figures = FIGURES[card.type];
  const figure = `figure-${figures[numberFrom(card.id) % figures.length]}`;
  return svg(
    "svg",
    { class: "art", "aria-hidden": "true" },
    svg(
      "svg",
      { viewBox: "0 0 120 84" },
      part(figure, middle),
      signs.map((sign, place) => part(`sign-${sign}`, around[place])),
    ),
  );
}

function signsOf(card) {
  const columns = guide.figures.map(({ name }) => name).filter((name) => card[name]);
  return columns.map((name) => SIGN_BY_VALUE[name]?.(card[name]) ?? name);
}

const part = (id, [x, y, scale]) =>
  svg("use", {
    href: `#${id}`,
    transform: `translate(${x} ${y}) scale(${scale})`,
    "stroke-width": OUTLINE / Math.sqrt(scale),
  });

/** The same for a card wherever it is shown, and mostly different for another. */
const numberFrom = (id) => [...id].reduce((sum, letter) => sum + letter.codePointAt(0), 0);
