// The wordings that could finish the clause that is being typed. The server lists every wording,
// and it alone decides whether a text is understood.

import { guide } from "../data/server.js";

const USUAL_NUMBER = 2; // It stands for N until a number has been typed.

const wordsIn = (text) => text.toLowerCase().match(/\d+|\p{L}+/gu) ?? [];
const sameWords = (one, other) => wordsIn(one).join() === wordsIn(other).join();

/**
 * `typed` is a card's text up to the caret. Each suggestion has the `words` to show, and the `text`
 * that replaces what was typed. There are none once the clause is whole.
 */
export function suggestionsFor(typed, cardType) {
  const { triggers, conditions, actions } = guide.wordings;
  const clause = typed.match(/[^;\n]*$/)[0];
  const afterTrigger = after(triggers, clause);
  const rest = after(conditions, afterTrigger);
  const hasOpening = rest !== clause;
  const suits = ({ only_for }) => !only_for || (!hasOpening && only_for.includes(cardType));
  const endings = matching(actions.filter(suits), rest);
  if (endings.some((words) => sameWords(words, rest))) return [];
  const openings = [
    ...(hasOpening ? [] : matching(triggers, rest)),
    ...(rest === afterTrigger ? matching(conditions, rest) : []),
  ];
  const kept = typed.slice(0, typed.length - rest.length).replace(/[;,]$/, "$& ");
  // Wordings that begin with what was typed come first.
  const rank = ({ words }) => (words.startsWith(rest.trim().toLowerCase()) ? 0 : 1);
  return [
    ...endings.map((words) => ({ words, text: kept + words })),
    ...openings.map((words) => ({ words: `${words}…`, text: `${kept}${words}, ` })),
  ].sort((one, other) => rank(one) - rank(other));
}

/** What follows one of these wordings and its comma, or the whole text if it begins with none. */
function after(wordings, text) {
  for (const comma of text.matchAll(/,/g)) {
    const start = text.slice(0, comma.index);
    const isWording = matching(wordings, start).some((words) => sameWords(words, start));
    if (isWording) return text.slice(comma.index + 1);
  }
  return text;
}

/** The wordings in which each typed word begins some word, with the typed number as their N. */
function matching(wordings, text) {
  const typed = wordsIn(text);
  const number = Number(typed.find((word) => /^\d/.test(word)) ?? USUAL_NUMBER);
  function fits(phrase) {
    const words = wordsIn(phrase);
    return typed.every((part) => words.some((word) => word.startsWith(part)));
  }
  return wordings.flatMap((wording) => formsOf(wording, number).find(fits) ?? []);
}

/** The usual form comes first. "Draw a card" is found by its own words, and also by "draw 1". */
function formsOf({ words, for_one, most }, number) {
  if (!most) return [words];
  if (number < 1 || number > most) return [];
  const numbered = words.replace("N", number);
  return (number === 1 ? [for_one, numbered] : [numbered, for_one]).filter(Boolean);
}
