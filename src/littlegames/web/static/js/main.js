// Starts the site: its pages, and the buttons above them.

import { recall, remember } from "./data/memory.js";
import { moveOldKeys } from "./data/old-keys.js";
import { loadGuide } from "./data/server.js";
import { showHelp } from "./game/help.js";
import { forgottenPage, watchForForgetting } from "./history/forgetting.js";
import { historyPage } from "./history/history.js";
import { adoptSeats } from "./history/player.js";
import { homePage } from "./home/home.js";
import { newGamePage } from "./home/new-game.js";
import { ladderPage } from "./ladder/ladder.js";
import { puzzlesPage } from "./practice/puzzles.js";
import { recordPage } from "./review/study.js";
import { carryPage } from "./seats/carry.js";
import { joinPage } from "./seats/invite.js";
import { sillyPage } from "./silly/silly.js";
import { tablePage } from "./table/table.js";
import { guardDoubleClicks, notify } from "./ui/controls.js";
import { startRouter } from "./ui/router.js";
import { workshopPage } from "./workshop/workshop.js";

const PAGES = new Map([
  ["", homePage],
  ["ladder", ladderPage],
  ["new", newGamePage],
  ["table", tablePage],
  ["join", joinPage],
  ["carry", carryPage],
  ["silly", sillyPage],
  ["record", recordPage],
  ["workshop", workshopPage],
  ["history", historyPage],
  ["forgotten", forgottenPage],
  ["puzzles", puzzlesPage],
]);

const root = document.documentElement;

function switchTheme() {
  const usual = matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light";
  const theme = (root.dataset.theme || usual) === "dark" ? "light" : "dark";
  remember("theme", theme === usual ? "" : theme);
  root.dataset.theme = theme;
}

const help = () =>
  loadGuide().then(
    () => showHelp(),
    (error) => notify(error.message),
  );

moveOldKeys();
watchForForgetting();
document.querySelector("#help").onclick = help;
document.querySelector("#theme").onclick = switchTheme;
root.dataset.theme = recall("theme") ?? "";
guardDoubleClicks();
// A field that is folded away cannot show why it is wrong.
const unfold = ({ target }) => target.closest("details")?.setAttribute("open", "");
addEventListener("invalid", unfold, true);
adoptSeats().catch(() => {}); // The history page tries again, and says why if it cannot.
startRouter(PAGES, ({ settings }) => settings.help && showHelp(settings.help));
