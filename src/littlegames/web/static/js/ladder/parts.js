// What the ladder's screens share: portraits, stars, the choice of a deck, and buttons that play.

import { guide } from "../data/server.js";
import { gallery } from "../game/sets.js";
import { button, form, openDialog } from "../ui/controls.js";
import { h, picture } from "../ui/dom.js";
import { capital, sentence } from "../ui/words.js";
import { changeClimb, takeSeat } from "./climb.js";

export const portrait = (id) => picture(`rival-${id}`, "portrait");

export const star = (isEarned) => picture("star", ["star", isEarned && "earned"]);

export const starCount = ({ stars, most_stars: most }) =>
  h("span", { class: "stars" }, star(true), `${stars} of ${most} stars`);

/** A button that starts a game. At a table it replaces that page, so that Back leaves the games. */
export function playButton(page, label, { rival, kind = "primary" } = {}) {
  async function play() {
    const table = await takeSeat(rival);
    if (page.path.startsWith("table")) page.redirect(table);
    else page.go(table);
  }
  return form(play, h("button", { key: String(label), class: kind }, label));
}

/** The choice of a deck, once a second is won. `onchange` is given the climb with the new deck. */
export function deckChoice(page, { deck, decks }, onchange = () => {}) {
  if (decks.length < 2) return null;
  async function choose({ target }) {
    try {
      onchange(await changeClimb({ type: "deck", deck: target.value }));
    } catch (error) {
      target.value = deck;
      page.notify(error.message);
    }
  }
  const { summary, cards } = guide.sets.find(({ name }) => name === deck);
  const show = () => openDialog(capital(deck), [h("p", {}, sentence(summary)), gallery(cards)]);
  const options = decks.map((name) => h("option", { key: name, value: name }, capital(name)));
  return h(
    "div",
    { class: "deck-choice" },
    h("label", {}, "Your deck", h("select", { value: deck, onchange: choose }, options)),
    button("See the cards", show, "quiet"),
  );
}
