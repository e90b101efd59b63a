// A board that is at no table: what puzzles and trying again share.

import { nameOf } from "../game/cards.js";
import { playByKeys } from "../table/layout.js";
import { isRepeat } from "../ui/controls.js";

export class Solo {
  terms = null;
  table = null; // in the form that a real table's picture has
  hint = null;
  revealed = false;
  turning = false;

  constructor(page) {
    this.page = page;
    playByKeys(this);
  }

  get playing() {
    return Boolean(this.table) && !this.table.verdict;
  }

  play(card, event) {
    if (isRepeat(event)) return;
    const { view } = this.table;
    if (!card || view.legal.includes(card)) this.choose(card);
    else this.page.notify(`${nameOf(card)} is banned: ${view.me.ban_reason}`);
  }
}
