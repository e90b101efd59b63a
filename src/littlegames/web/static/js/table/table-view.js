// What a seat shows: the invite, the board or a review. `seat` is the `Table` of table.js.

import { forgetSeat } from "../data/memory.js";
import { sameCardsNote } from "../game/sets.js";
import { ladderParts, ladderScore } from "../ladder/at-table.js";
import { ladderOffers } from "../ladder/ladder-ending.js";
import { studyPanel } from "../review/study.js";
import { offerToCarry } from "../seats/carry.js";
import { invitePanel } from "../seats/invite.js";
import {
  button,
  downloadLink,
  fold,
  heading,
  linkButton,
  panel,
  problem,
  row,
} from "../ui/controls.js";
import { h } from "../ui/dom.js";
import { sentence } from "../ui/words.js";
import { ending, news, offers } from "./ending.js";
import { layout } from "./layout.js";
import { muteButton } from "./sounds.js";
import { guessLine, watchButton } from "./watching.js";

const STATES = {
  connecting: "Connecting…",
  connected: "Connected",
  reconnecting: "Reconnecting…",
  blocked: "Not connected",
  refused: "Not connected",
};
const BLOCKED =
  "The server answers, but its WebSocket does not, and a table needs one. A proxy or this " +
  "network seems to block WebSockets: try another network, or ask whoever runs the server.";
const UNSENT = {
  leave: "You will leave this table",
  resign: "You will resign",
  rematch: "Your rematch will be asked for",
  decline: "The rematch will be called off",
  guess: "Your guess will be sent",
  hint: "Your hint will come",
  reinvite: "A new link will be made",
};
const RESIGN = {
  question: "Resign?",
  warning: "You lose this game, and can then play again.",
  answer: "Yes, resign",
};
const LEAVE = {
  question: "Leave?",
  warning: "The table closes for both seats, and a game in play is resigned.",
  answer: "Yes, leave",
};
const CLOSE = {
  question: "Close the table?",
  warning: "The link will stop working.",
  answer: "Yes, close it",
};
const REINVITE = {
  question: "Make a new link?",
  warning: "The old link stops working, and whoever came by it loses the seat.",
  answer: "Yes, make one",
};

export function tableView(seat) {
  const { table, state } = seat;
  const status = h("p", { class: ["state", state], role: "status" }, STATES[state]);
  return [
    h(
      "div",
      { class: ["topline", table?.view && !seat.reviewing && "at-table"] },
      heading("Mind Reading"),
      table?.view && (table.ladder ? ladderScore(seat) : score(table)),
      status,
    ),
    state === "blocked" && problem(BLOCKED),
    h("div", { class: "unsent", role: "status" }, state !== "connected" && unsent(seat)),
    body(seat),
  ];
}

function score({ game, recorded, view, outcomes, opponent_name: name }) {
  const tally = (outcome) => outcomes.filter((each) => each === outcome).length;
  const draws = tally("drawn") > 0 && `, ${tally("drawn")} drawn`;
  const games = [`You ${tally("won")} – ${tally("lost")} `, h("bdi", {}, name), draws];
  return h(
    "p",
    { class: "score" },
    `Game ${game}, ${view.result ?? `turn ${view.turn}`} · `,
    h("strong", {}, games),
    !recorded && " · unrecorded",
  );
}

function unsent({ link, state }) {
  const promise = UNSENT[link.pending.at(-1)?.type];
  const words = `${promise} once the line is back. Keep this page open until then.`;
  return promise && state !== "refused" && h("p", { class: "notice" }, words);
}

function body(seat) {
  const { table, invitation } = seat;
  if (seat.state === "refused") return refusal(seat);
  if (!table) return null;
  if (seat.reviewing) return review(seat);
  if (table.view) return board(seat);
  if (table.closed) return h("div", { key: "closed", class: "felt" }, ending(seat));
  const close = button("Close the table", () => seat.confirm(CLOSE, "leave"));
  const choices = [close, reinvite(seat), carry(seat)];
  return invitation && invitePanel(invitation, choices, () => seat.draw());
}

const reinvite = (seat) =>
  seat.table.can_reinvite && button("New link", () => seat.confirm(REINVITE, "reinvite"), "quiet");
const carry = ({ seat }) => button("Use another device", () => offerToCarry(seat), "quiet");

function refusal({ seat, page, refusal, gone }) {
  function forget() {
    forgetSeat(seat);
    page.go("#/");
  }
  const choices = row(
    button("Try again", () => location.reload(), "primary"),
    linkButton("Back to the games", "#/"),
    gone && button("Forget this table", forget),
  );
  return panel("This table cannot be opened", [h("p", {}, sentence(refusal)), choices], "narrow");
}

function review(seat) {
  const { table, study, page, reviewing: game } = seat;
  // Practice has a main button of its own, which Play again must not be taken for.
  const offering = !seat.playing && !page.settings.again;
  const meanwhile = h(
    "div",
    { class: "row meanwhile" },
    button("Back to the table", () => seat.review(null)),
    offering && (table.ladder ? ladderOffers(seat) : offers(seat)),
    h("span", { class: "news" }, seat.playing ? `Game ${table.game} is in play.` : news(table)),
  );
  const options = {
    title: `Review of game ${game}`,
    firstSeat: seat.seat.seat,
    extra: downloadLink("Download this record", `seats/${seat.seat.token}/games/${game}`),
  };
  const note = offering && !table.closed && sameCardsNote(seat.terms);
  const shown = study && studyPanel(study, page, () => seat.draw(), options);
  return h(
    "div",
    { key: "review" },
    meanwhile,
    note,
    shown ?? h("p", {}, "Looking through the game…"),
  );
}

function board(seat) {
  const games = seat.table.outcomes.map((outcome, place) =>
    button(`Game ${place + 1}: ${outcome}`, () => seat.review(place + 1), "quiet"),
  );
  const shared = { guess: guessLine(seat), actions: actions(seat) };
  if (seat.table.ladder) return layout(seat, { ...shared, ...ladderParts(seat) });
  return layout(seat, {
    ...shared,
    ending: !seat.playing && ending(seat),
    folds: fold("Earlier games", games.length ? games : h("p", {}, "None yet.")),
  });
}

function actions(seat) {
  const { table, playing } = seat;
  const mayLeave = !table.closed && !table.ladder; // The ladder closes its own tables.
  const hints = playing && table.level && table.view.legal.length > 0;
  return [
    hints &&
      button("Hint", () => seat.act({ type: "hint", game: table.game, turn: table.view.turn })),
    watchButton(seat),
    muteButton(() => seat.draw()),
    playing && button("Resign", () => seat.confirm(RESIGN, "resign"), "quiet"),
    mayLeave && button("Leave table", () => seat.confirm(LEAVE, "leave"), "quiet"),
    mayLeave && carry(seat),
    reinvite(seat),
  ];
}
