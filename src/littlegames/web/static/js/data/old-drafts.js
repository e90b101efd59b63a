// Up to storage 3, a card in a draft had a box for each figure. It now has one box of text.
// These words describe stored data, so they must not follow the server's list of figures.

/** The row with its figures put into words. A figure that was mistyped stays, to be mended. */
export function withText(row) {
  if ("text" in row.cells) return row;
  const { name, type, copies, flavor = "", notes = "" } = row.cells;
  const text = clausesOf(row.cells).filter(Boolean).join("; ");
  return { ...row, cells: { name, type, copies, text, icon: "", flavor, notes } };
}

function clausesOf(cells) {
  const typed = (figure) => (cells[figure] ?? "").trim().replace(/^0+$/, "");
  const [damage, heal, draw, allIn] = ["damage", "heal", "draw", "all_in"].map(typed);
  const per = `per ${allIn === "1" ? "card" : `${allIn} cards`} discarded`;
  const stolen = cells.type === "block" ? "blocked attack" : "opposing card";
  return [
    damage && `${damage} damage${allIn && `, +1 ${per}`}`,
    !damage && allIn && `1 damage ${per}`,
    heal && (heal === "1" ? "gain 1 life" : `gain ${heal} lives`),
    draw && (draw === "1" ? "draw a card" : `draw ${draw} cards`),
    cells.steal && `the ${stolen} joins your hand`,
    cells.disarm && "opponent discards a random card",
    cells.probe && "see opponent's hand",
    cells.ban && `opponent may not ${cells.ban} next turn`,
    allIn && "win, lose or tie, discard your hand",
  ];
}
