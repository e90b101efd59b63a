// Playing on from a turn of a review. The server keeps nothing: the review's address gains the
// seed of the new deal, `again`, and the player's `moves`, and those fix the whole game.

import { randomKey } from "../data/memory.js";
import { ask } from "../data/server.js";
import { playBeat, skipBeatOnInput } from "../table/beat.js";
import { layout, showHint } from "../table/layout.js";
import { narrate } from "../table/narration.js";
import { muteButton } from "../table/sounds.js";
import { announce, aside, bringIntoView, button, problem, row } from "../ui/controls.js";
import { h } from "../ui/dom.js";
import { address } from "../ui/router.js";
import { Solo } from "./solo.js";

const NO_CARD = "-";
const ABOUT = "Practice against Hard, with the hidden cards dealt afresh. It is not scored.";
const ofPage = new WeakMap();

const goTo = (page, again) => page.go(address(page.path, { ...page.settings, again, moves: null }));

/** A button that deals. A double click deals once, or Back would lead to a deal that nobody saw. */
export const dealButton = (page, label, kind) =>
  button(label, ({ detail }) => detail < 2 && goTo(page, randomKey(6)), kind);

/** `start` has the `record`, the `seat` and the `turn`. */
export function practicePanel(page, redraw, start) {
  if (!ofPage.has(page)) ofPage.set(page, new Practice(page, redraw));
  return ofPage.get(page).view(start);
}

class Practice extends Solo {
  chosen = null;
  #shown = null; // the deal that is on the board, or on its way
  #failure = "";

  constructor(page, redraw) {
    super(page);
    this.redraw = redraw;
    skipBeatOnInput(page);
  }

  get playing() {
    return super.playing && Boolean(this.page.settings.again);
  }

  choose(card) {
    if (this.chosen) return;
    this.chosen = { card };
    this.redraw();
    this.#load([...this.#moves, card ?? NO_CARD]);
  }

  view(start) {
    const { page } = this;
    const deal = `${page.settings.again} ${start.seat} ${start.turn}`;
    if (deal !== this.#shown) {
      Object.assign(this, { start, table: null, chosen: null });
      [this.#shown, this.#failure] = [deal, ""];
      this.#load(this.#moves);
    }
    const isOver = Boolean(this.table?.verdict);
    const leave = [
      !isOver && dealButton(page, "Deal again"),
      button("Back to the review", () => goTo(page, null)),
    ];
    const ending = h(
      "div",
      { class: "ending" },
      h("h2", {}, this.table?.verdict),
      row(dealButton(page, `Try turn ${start.turn} again`, "primary")),
    );
    const hint = this.playing && this.advice && button("Hint", () => this.#advise());
    const contents = this.table
      ? layout(this, { ending, actions: [hint, leave, muteButton(this.redraw)] })
      : [this.#failure ? problem(this.#failure) : h("p", {}, "Dealing…"), row(leave)];
    return h("div", { key: "practice" }, aside(ABOUT), contents);
  }

  get #moves() {
    return this.page.settings.moves?.split(",") ?? [];
  }

  #advise() {
    this.hint = this.advice;
    this.redraw();
    announce(this.hint.told);
    showHint(this.page);
  }

  async #load(moves) {
    const { page, table: before } = this;
    const [deal, seed] = [this.#shown, page.settings.again];
    const played = moves.map((move) => (move === NO_CARD ? null : move));
    const answer = await ask("practice", { ...this.start, seed, moves: played }).catch((e) => e);
    if (deal !== this.#shown) return;
    if (page.settings.again !== seed) {
      this.#shown = null; // It was left meanwhile, and is loaded anew if Forward leads back.
      return;
    }
    this.chosen = null;
    if (answer instanceof Error) {
      if (before) page.notify(answer.message);
      else this.#failure = answer.message;
      return this.redraw();
    }
    const { terms, table, hint: advice } = answer;
    Object.assign(this, { terms, table, advice, hint: null, revealed: Boolean(before) });
    page.note({ moves: moves.join(",") || null });
    page.notify();
    this.redraw();
    if (before) playBeat(page.node, table.view);
    else page.node.querySelector(".hand")?.focus({ preventScroll: true });
    bringIntoView(page.node.querySelector(".plate"));
    narrate(table, before, this.revealed, terms.rules);
  }
}
