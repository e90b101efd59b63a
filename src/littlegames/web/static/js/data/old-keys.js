// Storage 1 and 2 had no prefix on their keys. Other pages of the site may use the same keys, so
// a value is taken only if it has the shape that we gave it.

import { recall, remember, seats, TAB } from "./memory.js";

const OPPONENTS = ["easy", "normal", "hard", "psychic", "friend"];

const has =
  (...fields) =>
  (value) =>
    fields.every((field) => value?.[field] !== undefined);
const listOf = (fits) => (value) => Array.isArray(value) && value.length > 0 && value.every(fits);
const matches = (pattern) => (value) => typeof value === "string" && pattern.test(value);
const isSeats = listOf(has("table", "seat", "token", "label"));

const IN_BROWSER = [
  [/^seats$/, isSeats],
  [/^claims$/, listOf(has("token", "purpose"))],
  [/^player$/, matches(/^[0-9a-f]{36}$/)],
  [/^told of keeping$/, (value) => value === true],
];
// Another page could have written these. We wrote them whenever a seat was taken, so they are moved
// only if there are signs of that.
const BESIDE_A_SEAT = [
  [/^name$/, (value) => typeof value === "string"],
  [/^opponent$/, (value) => OPPONENTS.includes(value)],
];
// Nothing shows whether we wrote these, so they are copied and not moved.
const PREFERENCES = { theme: ["dark", "light"], recorded: [true, false] };
const IN_TAB = [
  [/^move [\w-]{22,64}$/, (value) => [value].flat().every(has("type"))],
  [/^silly$/, has("deal", "turn")],
  [/^studies$/, listOf(matches(/^[0-9a-f]{8}$/))],
  [/^study( [0-9a-f]{8})?$/, has("names", "moments", "reviews")],
  [/^draft table$/, has("mine", "apart")],
  [/^draft silly$/, has("first", "second", "deck")],
  [/^draft workshop$/, has("files", "latest")],
  [/^draft cards /, has("name", "rows")],
];

export function moveOldKeys() {
  const old = valuesIn("localStorage");
  const tookASeat =
    isSeats(old.seats) ||
    old["told of keeping"] === true ||
    (old.seats?.length === 0 && OPPONENTS.includes(old.opponent));
  // A tab that stayed open through the upgrade may have taken a seat since we last looked.
  if (isSeats(old.seats)) {
    const isNew = ({ token }) => seats().every((seat) => seat.token !== token);
    remember("seats", [...seats(), ...old.seats.filter(isNew)]);
  }
  for (const [key, choices] of Object.entries(PREFERENCES)) {
    if (choices.includes(old[key])) remember(key, recall(key) ?? old[key]);
  }
  move("localStorage", tookASeat ? [...IN_BROWSER, ...BESIDE_A_SEAT] : IN_BROWSER);
  move(TAB, IN_TAB);
  dropLabels();
}

/** Up to storage 3, each seat had a label with the opponent's name, who may since be forgotten. */
function dropLabels() {
  if (!seats().some(has("label"))) return;
  const unlabelled = seats().map(({ label: _label, ...seat }) => seat);
  remember("seats", unlabelled);
}

function move(where, shapes) {
  for (const [key, value] of Object.entries(valuesIn(where))) {
    const ours = shapes.some(([name, fits]) => name.test(key) && fits(value));
    if (ours && remember(key, recall(key, where) ?? value, where)) window[where].removeItem(key);
  }
}

function valuesIn(where) {
  // Storage may be turned off, and another page's values need not be JSON.
  const keys = attempt(() => Object.keys(window[where])) ?? [];
  const read = (key) => attempt(() => JSON.parse(window[where].getItem(key)));
  return Object.fromEntries(keys.map((key) => [key, read(key)]));
}

function attempt(action) {
  try {
    return action();
  } catch {
    return null;
  }
}
