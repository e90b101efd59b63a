// The top of the front page, with its Play button.

import { face } from "../game/cards.js";
import { heading, linkButton } from "../ui/controls.js";
import { h } from "../ui/dom.js";

const FANNED = ["haymaker", "second-wind", "mind-probe"];
const IDEA = "Attack, block or throw. Every rival has a secret habit: spot it, and you win.";

export class Hero {
  view() {
    const play = linkButton("Play", "#/new/computer", "primary play");
    return h(
      "section",
      { class: "hero felt" },
      h("div", {}, heading("Can you read a mind?"), h("p", {}, IDEA), play),
      h("div", { class: "fan", "aria-hidden": "true" }, FANNED.map(face)),
    );
  }
}
