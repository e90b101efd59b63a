// The workshop's sets, which the browser keeps for all its tabs. Each has a start, which is a
// shipped set, a file or a link: `{ id, title, name, cards }`. Once edited, it has a draft too.

import { capital } from "../ui/words.js";
import { BROWSER, Draft, randomKey, recall, remember, TAB } from "./memory.js";
import { ask, guide } from "./server.js";

const keyOf = (id) => `draft set ${id}`;
const brought = () => recall("workshop sets") ?? [];
const shipped = () =>
  guide.sets.map(({ name, cards }) => ({
    id: name,
    title: capital(name),
    name: `my ${name}`,
    cards,
  }));

export const starts = () => [...shipped(), ...brought()];
export const startOf = (id) => starts().find((start) => start.id === id);
export const isBrought = (id) => brought().some((start) => start.id === id);
export const isEdited = (id) => Boolean(recall(keyOf(id)));

/** Put a set beside the others, and return its id. One that is there untouched serves again. */
export function shelve(title, name, cards, id = `file-${randomKey(4)}`) {
  const contents = (start) => JSON.stringify([start.name, start.cards]);
  const untouched = brought().filter((start) => !isEdited(start.id));
  const same = untouched.find((start) => contents(start) === contents({ name, cards }));
  if (same) return same.id;
  const titles = brought().map((start) => start.title);
  remember("workshop sets", [...brought(), { id, title: unused(title, titles), name, cards }]);
  return id;
}

export function unused(name, taken) {
  let free = name;
  for (let number = 2; taken.includes(free); number++) free = `${name} ${number}`;
  return free;
}

export function discard(id) {
  const others = brought().filter((start) => start.id !== id);
  remember("workshop sets", others);
  remember(keyOf(id), null);
}

/** A row has the `cells` as typed, and the `card` as it was last drawn. */
export function rowOf(values, card) {
  const cell = (value) => (value === true ? value : String(value || ""));
  const figures = guide.figures.map(({ name }) => name);
  const columns = ["name", "type", "copies", ...figures, "flavor", "notes"];
  const cells = Object.fromEntries(columns.map((column) => [column, cell(values[column])]));
  return { key: randomKey(4), cells, card, removed: false };
}

export const rowsOf = (cards) =>
  cards.map((card) => rowOf({ ...card, copies: card.copies[0] }, card));

export const draftOf = ({ id, name, cards }, onchange) =>
  new Draft(`set ${id}`, { name, rows: rowsOf(cards) }, onchange, BROWSER);

export const nameOfSet = (start) => recall(keyOf(start.id))?.name.trim() || start.name;

export const checkRows = (rows) => ask("sets/draft", { rows: rows.map((row) => row.cells) });

/** A set as it stands now: `{ name, text, cards }`. */
export async function checkedSet(id) {
  const start = startOf(id);
  if (!start) throw new Error("that set is no longer in the workshop");
  const { text, cards } = await checkRows(draftOf(start).values.rows.filter((row) => !row.removed));
  if (!text) throw new Error("that set has something to mend in the workshop");
  return { name: nameOfSet(start), text, cards };
}

/** Storage 2 kept drafts in the tab. One whose place another tab has taken gets its own. */
export function adoptTabDrafts() {
  const files = recall("draft workshop", TAB)?.files ?? [];
  for (const { id, title, name, cards } of [...shipped(), ...files]) {
    const draft = recall(`draft cards ${id}`, TAB);
    if (!draft) continue;
    if (!startOf(id)) shelve(title, name, cards, id);
    const place = startOf(id) && !isEdited(id) ? id : shelve(`${title}, from a tab`, name, cards);
    if (remember(keyOf(place), draft)) remember(`draft cards ${id}`, null, TAB);
  }
}
