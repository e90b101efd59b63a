// Loading a player's file of cards: choosing a workbook's sheet, and saying what was read.

import { askAbout } from "../data/server.js";
import { button, fold, items, openDialog, row } from "../ui/controls.js";
import { h } from "../ui/dom.js";
import { count, isolated, sentence } from "../ui/words.js";

const MOST_ROWS_UNFOLDED = 5;
const SEVERAL_SHEETS = "More than one sheet of this workbook could hold your cards.";
const NONE_CHOSEN = "no sheet was chosen; load the workbook again, and choose the sheet to read";

/**
 * Have the server read a file, and return its `cards`, `text`, `sheet` and `left_out`.
 * The player is asked for a sheet only if `isWanted()` still holds when the server answers.
 */
export async function readCardFile(file, isWanted) {
  try {
    return await askAbout("sets", file);
  } catch (error) {
    if (!error.answer?.sheets || !isWanted()) throw error;
    const sheet = await chooseSheet(error.answer.sheets);
    return askAbout(`sets?${new URLSearchParams({ sheet })}`, file);
  }
}

function chooseSheet(sheets) {
  return new Promise((resolve, reject) => {
    function choose(sheet) {
      resolve(sheet);
      dialog.node.close();
    }
    const choices = row(sheets.map((sheet) => button(isolated(sheet), () => choose(sheet))));
    const dialog = openDialog("Which sheet?", [h("p", {}, SEVERAL_SHEETS), choices], "narrow");
    dialog.node.addEventListener("close", () => reject(new Error(NONE_CHOSEN)));
  });
}

/** The file's name, and for a workbook the sheet that was read. */
export function sourceOf(file, sheet) {
  const name = isolated(file.name);
  return sheet ? `${name}, sheet “${isolated(sheet)}”` : name;
}

/** The rows of a loaded file that put no card in the deck. */
export function rowsLeftOut({ left_out: rows = [] }) {
  if (!rows.length) return null;
  const title = `${count(rows.length, "row")} of the file added no card to the deck`;
  const attributes = { class: "left-out", open: rows.length <= MOST_ROWS_UNFOLDED };
  return fold(title, h("ul", {}, items(rows.map(sentence))), attributes);
}
