// Small turns of phrase.

const DATE = new Intl.DateTimeFormat("en-GB", { dateStyle: "medium", timeStyle: "short" });
export const RIGHT_TO_LEFT = "[\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc\u{1e800}-\u{1efff}]+";
const NEEDS_ISOLATING = new RegExp(`^[^\u2068]*${RIGHT_TO_LEFT}`, "u");

export const dateOf = (seconds) => DATE.format(1000 * seconds);
export const capital = (text) => text.charAt(0).toUpperCase() + text.slice(1);
export const sentence = (text) => capital(text).replace(/([^.?!…])$/, "$1.");
/** Keep a right-to-left name from reordering what is beside it, as the server does. */
export const isolated = (name) => (NEEDS_ISOLATING.test(name) ? `\u2068${name}\u2069` : name);
// What the server calls a friend whose name is "You" has a capital only to begin a sentence.
export const midSentence = (name) => (name === "Your opponent" ? "your opponent" : isolated(name));
export const count = (number, one, many = `${one}s`) => `${number} ${number === 1 ? one : many}`;
export const percent = (share) => `${Math.round(100 * share)}%`;
