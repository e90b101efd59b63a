// Small turns of phrase.

const DATE = new Intl.DateTimeFormat("en-GB", { dateStyle: "medium", timeStyle: "short" });

export const dateOf = (seconds) => DATE.format(1000 * seconds);
export const capital = (text) => text.charAt(0).toUpperCase() + text.slice(1);
export const sentence = (text) => capital(text).replace(/([^.?!…])$/, "$1.");
// What the server calls a friend whose name is "You" has a capital only to begin a sentence.
export const midSentence = (name) => (name === "Your opponent" ? "your opponent" : name);
export const count = (number, one, many = `${one}s`) => `${number} ${number === 1 ? one : many}`;
export const percent = (share) => `${Math.round(100 * share)}%`;
