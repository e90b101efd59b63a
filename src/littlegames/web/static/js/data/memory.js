// What the browser keeps. Seat tokens live here and not in the address, which people pass on.

const PREFIX = "littlegames:"; // Every page of a site shares one storage.
const fallback = new Map(); // for what storage refuses, until the tab closes
export const MOST_SEATS = 200;
const MOST_STUDIES = 20;

export const BROWSER = "localStorage";
export const TAB = "sessionStorage";

export function recall(key, where = BROWSER) {
  try {
    return fallback.get(key) ?? JSON.parse(window[where].getItem(PREFIX + key));
  } catch {
    return null;
  }
}

/** Keep a value, or with null forget it. Returns whether storage took it. */
export function remember(key, value, where = BROWSER) {
  try {
    if (value === null) window[where].removeItem(PREFIX + key);
    else window[where].setItem(PREFIX + key, JSON.stringify(value));
    fallback.delete(key);
  } catch {
    fallback.set(key, value);
  }
  return !fallback.has(key);
}

export const randomKey = (bytes = 18) =>
  [...crypto.getRandomValues(new Uint8Array(bytes))]
    .map((byte) => byte.toString(16).padStart(2, "0"))
    .join("");

export const seats = () => recall("seats") ?? [];
export const addressOf = ({ table, seat }) => `#/table/${table}/${seat}`;
/** Of seats no longer listed. Only its token leads Forget me to the name at an unrecorded one. */
export const formerTokens = () => recall("former tokens") ?? [];

export function keepSeat(seat) {
  const others = seats().filter((other) => addressOf(other) !== addressOf(seat));
  const held = [seat, ...others];
  held.splice(MOST_SEATS).forEach(forgetSeat);
  remember("seats", held);
}

// These two go by the token, as another tab may have removed the seat, or taken it anew.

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

/** An address from an earlier release has no key. */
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
