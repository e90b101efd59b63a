// The box that says what a card does, with the list of wordings that opens under it.

import { h } from "../ui/dom.js";
import { suggestionsFor } from "./suggestions.js";

const LIST_ID = "suggestions";
const NONE = -1;
const optionId = (place) => `suggestion-${place}`;

/** One list serves every card, since only the box with the focus has it open. */
export class Suggester {
  #open = null; // the `row` and the `box` that the list is for, and its `choices`
  #marked = NONE; // the choice that Enter would take

  constructor(redraw) {
    this.redraw = redraw;
  }

  /** The attributes of a row's box. `edit` is given its text after each change. */
  attributes(row, edit) {
    const isOpen = this.#open?.row === row;
    const offer = ({ target }) => this.#offer(row, target);
    return {
      "aria-autocomplete": "list",
      "aria-controls": isOpen && LIST_ID,
      "aria-activedescendant": isOpen && this.#marked !== NONE && optionId(this.#marked),
      oninput: (event) => {
        edit(event.target.value);
        offer(event);
      },
      onclick: offer,
      onblur: () => this.#close(),
      onkeydown: (event) => this.#press(row, event),
    };
  }

  list(row) {
    if (this.#open?.row !== row) return null;
    const options = this.#open.choices.map((choice, place) => {
      const option = {
        id: optionId(place),
        role: "option",
        "aria-selected": String(place === this.#marked),
        onclick: () => this.#take(choice),
      };
      return h("li", option, choice.words);
    });
    const list = {
      id: LIST_ID,
      role: "listbox",
      "aria-label": "Suggested wordings",
      tabindex: -1, // A browser would make a list that scrolls a stop for Tab.
      onmousedown: (event) => event.preventDefault(), // The box keeps the focus and the keyboard.
    };
    return h("ul", list, options);
  }

  /** A suggestion finishes a clause, so none is made while the caret is inside one. */
  #offer(row, box) {
    const { value, selectionStart, selectionEnd } = box;
    const endsClause = /^ *([;\n]|$)/.test(value.slice(selectionStart));
    const canFinish = endsClause && selectionStart === selectionEnd;
    const typed = value.slice(0, selectionStart);
    const choices = canFinish ? suggestionsFor(typed, row.cells.type) : [];
    this.#open = choices.length ? { row, box, choices } : null;
    this.#marked = /(^|[;,\n]) *$/.test(typed) ? NONE : 0; // With nothing typed, none is likelier.
    this.redraw();
    const list = document.getElementById(LIST_ID);
    list?.scrollTo(0, 0);
    list?.scrollIntoView({ block: "nearest" });
  }

  #close() {
    if (!this.#open) return;
    this.#open = null;
    queueMicrotask(this.redraw); // A box also loses the focus when a drawing removes it.
  }

  #press(row, event) {
    const { key, target, isComposing } = event;
    if (isComposing) return;
    if (key === "ArrowDown" && !this.#open) this.#offer(row, target);
    if (!this.#open) return;
    const { choices } = this.#open;
    if (key === "ArrowDown") this.#mark((this.#marked + 1) % choices.length);
    else if (key === "ArrowUp") this.#mark((this.#marked > 0 ? this.#marked : choices.length) - 1);
    else if (key === "Enter" && this.#marked !== NONE) this.#take(choices[this.#marked]);
    else {
      if (["Escape", "ArrowLeft", "ArrowRight", "Home", "End"].includes(key)) this.#close();
      return;
    }
    event.preventDefault();
    event.stopPropagation(); // Enter would otherwise move on to the next card.
  }

  #mark(place) {
    this.#marked = place;
    this.redraw();
    document.getElementById(optionId(place)).scrollIntoView({ block: "nearest" });
  }

  #take({ text }) {
    const { box } = this.#open;
    box.setRangeText(text, 0, box.selectionStart, "end");
    box.dispatchEvent(new Event("input"));
  }
}
