// The front page: Play, the other games, going back to a table, and loading a record.

import { keepingNotice } from "../history/player.js";
import { linkButton, panel, row } from "../ui/controls.js";
import { h, svg } from "../ui/dom.js";
import { Hero } from "./hero.js";
import { RecordLoader } from "./load-record.js";
import { YourTables } from "./your-tables.js";

export function homePage(page) {
  const hero = new Hero(page, draw);
  const yourTables = new YourTables(page, draw);
  const loader = new RecordLoader(page, draw);

  function draw() {
    const more = [panel("More Mind Reading", moreLinks()), panel("Replay a game", loader.view())];
    page.draw(() => [
      hero.view(),
      otherGames(),
      keepingNotice(),
      h("div", { class: "choices" }, yourTables.view(), h("div", { class: "stack" }, more)),
    ]);
  }
  draw();
}

const otherGames = () =>
  h(
    "nav",
    { class: "games", "aria-label": "Other games" },
    tile("A friend", "Send a link", "#/new/friend", "block", "block-tea-break"),
    tile("Free game", "Any level or deck", "#/new/computer", "attack", "attack-haymaker"),
    tile("Today's puzzle", "Find the best card", "#/puzzles/daily", "throw", "throw-mind-probe"),
    tile("Silly", "Watch a shuffle", "#/new/silly", "block", "block-pickpocket"),
  );

const tile = (title, words, href, type, art) =>
  h(
    "a",
    { class: ["button", type], href },
    svg("svg", { class: "drawing", "aria-hidden": "true" }, svg("use", { href: `#${art}` })),
    h("span", {}, h("strong", {}, title), " ", h("small", {}, words)),
  );

const moreLinks = () => [
  h("p", {}, "Find the best card, see your scores and habits, or make cards of your own."),
  row(
    linkButton("Puzzles", "#/puzzles"),
    linkButton("Your history", "#/history"),
    linkButton("Card workshop", "#/workshop"),
  ),
];
