// Loading a record on the front page. A file with a record on each line, such as "Export my games"
// saves, is listed here for the player to pick from. Only the game that they pick is sent to the
// server, so the file may be far larger than a request.

import { keepStudy, recall, remember, TAB } from "../data/memory.js";
import { askAbout } from "../data/server.js";
import { addressOfDeal } from "../silly/silly.js";
import { field, fileField, form, problem } from "../ui/controls.js";
import { h } from "../ui/dom.js";
import { dateOf, isolated } from "../ui/words.js";

const MOST_MEGABYTES = 50;
const LONGEST_LABEL = 120;

// The list outlasts the page, so that Back from one game leads to the others. It may be too large
// for storage, which holds only a mark. When Forget me erases the mark, the list is dropped.
const MARK = "list of games";
let list = null;

function keepList(games, name) {
  list = games && { games, name, picked: 0 };
  remember(MARK, games ? true : null, TAB);
}

export class RecordLoader {
  #refusal = "";

  constructor(page, redraw) {
    Object.assign(this, { page, redraw });
  }

  view() {
    if (!recall(MARK, TAB)) list = null;
    return [
      fileField("Load a record of either game", (file) => this.#load(file)),
      problem(this.#refusal),
      list && this.#picker(list),
    ];
  }

  #picker(shown) {
    const { games, name, picked } = shown;
    const options = games.map(({ label }, value) => h("option", { value }, label));
    const onchange = ({ target }) => (shown.picked = Number(target.value));
    const choice = h("select", { value: picked, onchange }, options);
    return form(
      () => this.#open(new Blob([games[shown.picked].line])),
      field(`Pick one of the ${games.length} games in ${isolated(name)}`, choice),
      h("button", { class: "primary" }, "Open this game"),
    );
  }

  async #load(file) {
    this.#refusal = "";
    keepList(null);
    this.redraw();
    try {
      if (file.size > MOST_MEGABYTES * 1e6) {
        throw new Error(`that file is too large: the limit is ${MOST_MEGABYTES} MB`);
      }
      keepList(gamesIn(await linesOf(file)), file.name);
      if (!list) await this.#open(file);
    } catch (error) {
      this.#refusal = error.message;
    }
    this.redraw();
  }

  async #open(record) {
    const study = await askAbout("studies", record);
    this.page.go(study.game === "silly" ? addressOfDeal(study) : `#/record/${keepStudy(study)}`);
  }
}

/** A file's lines. A file that is not UTF-8 has none, and goes to the server whole. */
async function linesOf(file) {
  const bytes = await file.arrayBuffer();
  try {
    const text = new TextDecoder("utf-8", { fatal: true }).decode(bytes);
    return text.split(/[\r\n]+/).filter((line) => line.trim());
  } catch {
    return [];
  }
}

/** Every line with its label, if at least two lines are whole records. Otherwise null. */
function gamesIn(lines) {
  const games = lines.map((line) => ({ line, about: describe(line) }));
  if (games.filter(({ about }) => about).length < 2) return null;
  // A damaged line is listed too. If it is picked, the server says what is wrong with it.
  return games.map(({ line, about }, place) => ({
    line,
    label: `${place + 1}. ${about ?? "This may be damaged"}`.slice(0, LONGEST_LABEL),
  }));
}

/**
 * A label such as "Ann against Easy, Ann won, 3 May 2026, 14:05", or null if the line is not a
 * record.
 */
function describe(line) {
  try {
    const { players, result, date } = JSON.parse(line);
    const names = players.map(isolated);
    const winner = names[result?.winner];
    const ending = winner ? `${winner} won` : "drawn";
    const parts = [names.join(" against "), result ? ending : "unfinished"];
    return (Number.isFinite(date) ? [...parts, dateOf(date)] : parts).join(", ");
  } catch {
    return null;
  }
}
