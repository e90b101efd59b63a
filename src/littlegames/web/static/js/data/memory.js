// What the browser keeps. Seat tokens live here and not in the address, which people pass on.

const PREFIX = "littlegames:"; // Every page of a site shares one storage.
export const MOST_SEATS = 200;
const MOST_STUDIES = 20;

/** The only keys that outlast Forget me: the theme, and the workshop's sets and drafts. */
const NOT_ABOUT_THE_PLAYER = /^(theme$|workshop |draft (set |cards |workshop$))/;

export const BROWSER = "localStorage";
export const TAB = "sessionStorage";

// A value that the browser refuses to store is kept here instead, until the tab closes.
const fallback = { [BROWSER]: new Map(), [TAB]: new Map() };

export function recall(key, where = BROWSER) {
  try {
    return fallback[where].get(key) ?? JSON.parse(window[where].getItem(PREFIX + key));
  } catch {
    return null;
  }
}

/** Keep a value, or with null forget it. Returns whether storage took it. */
export function remember(key, value, where = BROWSER) {
  try {
    if (value === null) window[where].removeItem(PREFIX + key);
    else window[where].setItem(PREFIX + key, JSON.stringify(value));
    fallback[where].delete(key);
  } catch {
    fallback[where].set(key, value);
  }
  return !fallback[where].has(key);
}

/** Delete all that one storage holds about the player. Other pages' keys are left alone. */
export function clearPlayer(where) {
  for (const key of [...fallback[where].keys(), ...storedKeys(where)]) {
    if (!NOT_ABOUT_THE_PLAYER.test(key)) remember(key, null, where);
  }
}

function storedKeys(where) {
  try {
    const ours = Object.keys(window[where]).filter((key) => key.startsWith(PREFIX));
    return ours.map((key) => key.slice(PREFIX.length));
  } catch {
    return []; // Storage is turned off.
  }
}

export const randomKey = (bytes = 18) =>
  [...crypto.getRandomValues(new Uint8Array(bytes))]
    .map((byte) => byte.toString(16).padStart(2, "0"))
    .join("");

/** A random mark that changes with each Forget me, by which every tab can tell that one happened. */
export const lastForgetting = () => recall("last forgetting");

/**
 * The seats that this browser holds. It has no names, as a friend's Forget me could not erase them
 * here.
 */
export const seats = () => recall("seats") ?? [];
export const addressOf = ({ table, seat }) => `#/table/${table}/${seat}`;
/** Tokens of seats that were removed from the list. Forget me sends them to the server too. */
export const formerTokens = () => recall("former tokens") ?? [];

export function keepSeat(seat) {
  const others = seats().filter((other) => addressOf(other) !== addressOf(seat));
  const held = [seat, ...others];
  held.splice(MOST_SEATS).forEach(forgetSeat);
  remember("seats", held);
}

// These two find a seat by its token, since another tab may have removed it or taken it anew.

export function updateSeat({ token }, changes) {
  const held = seats().find((seat) => seat.token === token);
  if (held) keepSeat({ ...held, ...changes });
}

export function forgetSeat({ token }) {
  const others = seats().filter((seat) => seat.token !== token);
  remember("seats", others);
  remember("former tokens", [...formerTokens(), token]);
}

/** Keep a loaded record among the tab's latest, and return the key that finds it. */
export function keepStudy(study) {
  const key = randomKey(4);
  const keys = [key, ...(recall("studies", TAB) ?? [])];
  for (const old of keys.splice(MOST_STUDIES)) remember(`study ${old}`, null, TAB);
  remember("studies", keys, TAB);
  remember(`study ${key}`, study, TAB);
  return key;
}

/** The loaded record with this key. An address from an earlier release has no key. */
export const studyAt = (key) => recall(key ? `study ${key}` : "study", TAB);

/** What has been typed into a form, kept so that Back and reload do not wipe it. */
export class Draft {
  constructor(name, blank, onchange = () => {}, where = TAB) {
    this.key = `draft ${name}`;
    this.where = where;
    this.values = { ...blank, ...recall(this.key, where) };
    this.onchange = onchange;
  }

  set(changes) {
    Object.assign(this.values, changes);
    this.unsaved = !remember(this.key, this.values, this.where);
    this.onchange();
  }

  /** The attributes that tie a field, a checkbox or a `details` to one of the values. */
  field(name) {
    const oninput = ({ target }) => this.set({ [name]: target.value });
    return { name, value: this.values[name], oninput };
  }

  checkbox(name) {
    const onchange = ({ target }) => this.set({ [name]: target.checked });
    return { name, type: "checkbox", checked: this.values[name], onchange };
  }

  fold(name) {
    return { open: this.values[name], ontoggle: ({ target }) => this.set({ [name]: target.open }) };
  }
}
