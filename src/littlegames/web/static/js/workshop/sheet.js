// Printing a set's sheet from a new tab, which a browser may allow only straight after a press.

import { download } from "../data/server.js";
import { button, openDialog } from "../ui/controls.js";

export function printSheet(name, html) {
  function inNewTab() {
    const tab = window.open(URL.createObjectURL(new Blob([html], { type: "text/html" })));
    if (tab) tab.onload = () => tab.print();
    return tab;
  }
  if (inNewTab()) return;
  const again = () => inNewTab() || download(`${name}.html`, html, "text/html");
  openDialog("Print this deck", button("Open the sheet", again, "primary"), "narrow");
}
