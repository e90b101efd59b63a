// The top of the front page: Play, which starts or goes on with the ladder, and who is next.

import { loadClimb, rivalOf } from "../ladder/climb.js";
import { playButton, portrait, starCount } from "../ladder/parts.js";
import { heading, linkButton } from "../ui/controls.js";
import { h } from "../ui/dom.js";

const IDEA = "Attack, block or throw. Your rivals have secret habits: spot them, and climb.";

export class Hero {
  #climb = null;

  /** If the climb fails to load, nothing is said here. Play still works, or says why it cannot. */
  constructor(page, redraw) {
    this.page = page;
    const show = (climb) => {
      this.#climb = climb;
      redraw();
    };
    loadClimb().then(show, () => {});
  }

  view() {
    const climb = this.#climb;
    const play =
      climb && !upcoming(climb)
        ? linkButton("Play", "#/ladder", "primary play")
        : playButton(this.page, "Play", { kind: "primary play" });
    const ladder = h("a", { href: "#/ladder" }, "The ladder");
    return h(
      "section",
      { class: "hero felt" },
      h(
        "div",
        {},
        heading("Can you read a mind?"),
        h("p", {}, IDEA),
        play,
        h("p", { class: "standing" }, ladder, climb && standing(climb)),
      ),
      h("div", { class: "line-up", "aria-hidden": "true" }, climb && lineUp(climb)),
    );
  }
}

/** The rival that Play leads to. There is none at the top of the ladder. */
const upcoming = (climb) =>
  rivalOf(climb, climb.unfinished ? (climb.playing ?? climb.ending.rival) : climb.next);

function standing(climb) {
  const rival = upcoming(climb);
  const place = rival ? `${rival.name}, rung ${climb.rivals.indexOf(rival) + 1}` : "at the top";
  return [`: ${place}`, climb.stars > 0 && [" · ", starCount(climb)]];
}

/** Portraits of the upcoming rival and its two neighbours on the ladder. */
function lineUp(climb) {
  const { rivals } = climb;
  const middle = rivals.indexOf(upcoming(climb) ?? rivals.at(-1));
  return [-1, 0, 1].map((step) => portrait(rivals.at((middle + step) % rivals.length).id));
}
