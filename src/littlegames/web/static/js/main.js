// Starts the site: its pages, and the buttons above them.

import { carryPage } from "./carry.js";
import { guardDoubleClicks, notify, unfoldInvalidFields } from "./controls.js";
import { showHelp } from "./help.js";
import { historyPage } from "./history.js";
import { homePage } from "./home.js";
import { joinPage } from "./invite.js";
import { recall, remember } from "./memory.js";
import { moveOldKeys } from "./old-keys.js";
import { adoptSeats } from "./player.js";
import { startRouter } from "./router.js";
import { loadGuide } from "./server.js";
import { sillyPage } from "./silly.js";
import { recordPage } from "./study.js";
import { tablePage } from "./table.js";
import { workshopPage } from "./workshop.js";

const PAGES = new Map([
  ["", homePage],
  ["table", tablePage],
  ["join", joinPage],
  ["carry", carryPage],
  ["silly", sillyPage],
  ["record", recordPage],
  ["workshop", workshopPage],
  ["history", historyPage],
]);

function setTheme(theme) {
  document.documentElement.dataset.theme = theme;
}

function switchTheme() {
  const usual = matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light";
  const theme = (document.documentElement.dataset.theme || usual) === "dark" ? "light" : "dark";
  remember("theme", theme === usual ? "" : theme);
  setTheme(theme);
}

function help(game) {
  loadGuide().then(
    () => showHelp(game),
    (error) => notify(error.message),
  );
}

moveOldKeys();
document.querySelector("#help").onclick = () => help();
document.querySelector("#theme").onclick = switchTheme;
setTheme(recall("theme") ?? "");
guardDoubleClicks();
unfoldInvalidFields();
adoptSeats().catch(() => {}); // The history page tries again, and says why if it cannot.
startRouter(PAGES, ({ settings }) => settings.help && help(settings.help));
