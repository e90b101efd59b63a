// Chooses the page from the address. Each is given a signal that fires when it is left.

import { fill, h, sentence } from "./dom.js";
import { showHelp } from "./help.js";
import { homePage } from "./home.js";
import { joinPage } from "./invite.js";
import { recall, remember } from "./memory.js";
import { loadGuide, useTerms } from "./server.js";
import { sillyPage } from "./silly.js";
import { recordPage } from "./study.js";
import { tablePage } from "./table.js";

const PAGES = new Map([
  ["table", tablePage],
  ["join", joinPage],
  ["silly", sillyPage],
  ["record", recordPage],
]);
let leave = new AbortController();

async function route(event) {
  leave.abort();
  useTerms(null);
  const { signal } = (leave = new AbortController());
  const [, name, ...parts] = location.hash.split("/");
  const page = h("div", { class: "page" });
  document.querySelectorAll("dialog").forEach((dialog) => dialog.close());
  document.querySelector("main").replaceChildren(page);
  document.title = "littlegames";
  try {
    await loadGuide();
    await (PAGES.get(name) ?? homePage)(page, signal, ...parts);
  } catch (error) {
    fill(page, h("section", { class: "panel narrow" },
      h("h1", { tabindex: -1 }, "That did not work"),
      h("p", { role: "alert" }, sentence(error.message)),
      h("a", { class: "button primary", href: "#/" }, "Back to the games")));
  }
  if (event && !page.contains(document.activeElement)) page.querySelector("h1")?.focus();
}

function setTheme(theme) {
  document.documentElement.dataset.theme = theme;
}

document.querySelector("#help").onclick = () => loadGuide().then(() => showHelp());
document.querySelector("#theme").onclick = () => {
  const usual = matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light";
  const theme = (document.documentElement.dataset.theme || usual) === "dark" ? "light" : "dark";
  remember("theme", theme === usual ? "" : theme);
  setTheme(theme);
};
setTheme(recall("theme") ?? "");
addEventListener("hashchange", route);
route();
