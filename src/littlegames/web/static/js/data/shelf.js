// The workshop's sets, which the browser keeps for all its tabs. Each has a start, which is a
// shipped set, a file or a link: `{ id, title, name, cards }`. Once edited, it has a draft too.
// A start that was brought here also has the time when it was last `loaded`, and one from a file
// has the `sheet` that was read and the rows that were `left_out`.

import { capital } from "../ui/words.js";
import { BROWSER, Draft, randomKey, recall, remember, TAB } from "./memory.js";
import { withText } from "./old-drafts.js";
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
export const isShipped = (id) => guide.sets.some(({ name }) => name === id);

/** Whether the set now differs from its start, in its name or in any box. */
export function isEdited(start) {
  const draft = recall(keyOf(start.id));
  if (!draft) return false;
  const typed = (rows) => JSON.stringify(rows.map(({ cells, removed }) => [cells, removed]));
  return (
    draft.name !== start.name || typed(draft.rows.map(withText)) !== typed(rowsOf(start.cards))
  );
}

/** Put a set on the shelf as its newest, and return its id. An unedited copy of it is reused. */
export function shelve(set) {
  const contents = (start) => JSON.stringify([start.name, start.cards]);
  const same = brought().find((start) => contents(start) === contents(set) && !isEdited(start));
  const start = { ...set, id: same?.id ?? `file-${randomKey(4)}`, loaded: Date.now() };
  const replaced = brought().map((each) => (each.id === start.id ? start : each));
  remember("workshop sets", same ? replaced : [...brought(), start]);
  return start.id;
}

/** Put a set that is in use back on the shelf, if another tab has deleted it. */
export function keepOnShelf(start) {
  if (!startOf(start.id)) remember("workshop sets", [...brought(), start]);
}

/** The newest set that was loaded under the same name as `id` after the time `since`, or `id`. */
export function newestVersion(id, since = 0) {
  const name = startOf(id)?.name;
  const later = brought().filter((start) => start.name === name && start.loaded > since);
  return later.sort((one, other) => other.loaded - one.loaded)[0]?.id ?? id;
}

/** Every start, with a `label`: its name, numbered if an earlier set has that name too.
 * A set is the user's `own` unless it is a shipped set with no changes. */
export function labelledStarts() {
  const labelled = [];
  for (const start of starts()) {
    const taken = labelled.filter(({ own }) => own).map(({ label }) => label);
    const own = !isShipped(start.id) || isEdited(start);
    labelled.push({ ...start, own, label: unused(nameOfSet(start), taken) });
  }
  return labelled;
}

/** The name, or else "name 2" and so on, shortened so that the number fits in a name. */
export function unused(name, taken) {
  let free = name;
  for (let number = 2; taken.includes(free); number++) {
    const ending = ` ${number}`;
    free = [...name].slice(0, guide.longest_name - ending.length).join("") + ending;
  }
  return free;
}

export function discard(id) {
  const others = brought().filter((start) => start.id !== id);
  remember("workshop sets", others);
  remember(keyOf(id), null);
}

/** A row has the `cells` as typed, and the `card` as it was last drawn. */
export function rowOf(values, card) {
  const columns = ["name", "type", "copies", "text", "icon", "flavor", "notes"];
  const cells = Object.fromEntries(columns.map((column) => [column, String(values[column] || "")]));
  return { key: randomKey(4), cells, card, removed: false };
}

export const rowsOf = (cards) =>
  cards.map((card) => rowOf({ ...card, copies: card.copies[0], text: textToEdit(card) }, card));

/** A card's text without "no effect" or a block's "returns", which would linger after an edit. */
function textToEdit({ type, text }) {
  if (text === "no effect") return "";
  return type === "block" ? text.replace(/^returns( to your hand$|; )/, "") : text;
}

/** A draft can be found only through its start, so each edit keeps the start on the shelf. */
export function draftOf(start, onchange) {
  function onedit() {
    keepOnShelf(start);
    onchange();
  }
  const blank = { name: start.name, rows: rowsOf(start.cards) };
  const draft = new Draft(`set ${start.id}`, blank, onedit, BROWSER);
  draft.values.rows = draft.values.rows.map(withText);
  return draft;
}

export const nameOfSet = (start) => recall(keyOf(start.id))?.name.trim() || start.name;

export const checkRows = (rows) => ask("sets/draft", { rows: rows.map((row) => row.cells) });

/** A set as it stands now: `{ name, text, cards }`. */
export async function checkedSet(id) {
  const start = labelledStarts().find((each) => each.id === id);
  if (!start) throw new Error("that deck is no longer in the workshop");
  const { text, cards } = await checkRows(draftOf(start).values.rows.filter((row) => !row.removed));
  if (!text) throw new Error("that deck has a mistake in it, which you can mend in the workshop");
  return { name: start.label, text, cards };
}

/**
 * Move drafts from the tab, where storage 2 kept them, to the shelf. If another tab's draft is
 * already there, this one becomes a separate set.
 */
export function adoptTabDrafts() {
  const files = recall("draft workshop", TAB)?.files ?? [];
  for (const { id, title, name, cards } of [...shipped(), ...files]) {
    const draft = recall(`draft cards ${id}`, TAB);
    if (!draft) continue;
    keepOnShelf({ id, title, name, cards });
    const isTaken = isEdited(startOf(id));
    const place = isTaken ? shelve({ title: `${title}, from a tab`, name, cards }) : id;
    if (remember(keyOf(place), draft)) remember(`draft cards ${id}`, null, TAB);
  }
}
