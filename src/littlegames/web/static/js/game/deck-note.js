// The deck that a form's house rules make, or why they make none, as the server tells it.

import { ask } from "../data/server.js";
import { h } from "../ui/dom.js";
import { sentence } from "../ui/words.js";

export class DeckNote {
  #question = null;
  #answer = {};

  constructor(redraw) {
    this.redraw = redraw;
  }

  view(asked) {
    this.#ask(asked);
    const { told, error } = this.#answer;
    const attributes = { class: ["deck-note", error && "refused"], role: "status" };
    return h("p", attributes, error ? sentence(error) : told);
  }

  async #ask(asked) {
    const question = JSON.stringify(asked);
    if (question === this.#question) return;
    this.#question = question;
    const answer = await ask("rules", asked).catch((error) => ({ error: error.message }));
    if (question !== this.#question) return;
    this.#answer = answer;
    this.redraw();
  }
}
