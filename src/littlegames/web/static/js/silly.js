// The Silly table. The server plays the deal; this shows its positions one after another.

import { announce, button, fill, h, sentence } from "./dom.js";
import { recall, remember } from "./memory.js";
import { ask } from "./server.js";
import { queue, stack } from "./silly-piles.js";

const SPEEDS = { Slow: 2000, Steady: 900, Fast: 250, "Flat out": 30 }; // milliseconds a turn
const LOOK_BACK = 20; // positions fetched before the one wanted, so that Back needs no request

export function openSilly({ record }) {
  const deal = { names: record.players, rules: record.rules, deck: record.deck.join(" ") };
  remember("silly", { deal, turn: 0 }, "sessionStorage");
  if (location.hash === "#/silly") dispatchEvent(new HashChangeEvent("hashchange"));
  else location.hash = "#/silly";
}

export async function sillyPage(page, signal) {
  const saved = recall("silly", "sessionStorage");
  if (!saved) return openSilly(await ask("silly", {}));
  const { deal } = saved;
  let { turn } = saved;
  let game = await ask("silly", { ...deal, start: turn });
  let timer = null;
  let latest = 0;

  const [felt, calls, over] = [h("div", { class: "felt silly" }), h("ol", { class: "calls" }), h("div")];
  const [counter, problem] = [h("p", { class: "score" }), h("p", { class: "problem", role: "alert" })];
  const speed = h("select", { onchange: () => timer && autoplay(true) },
    Object.entries(SPEEDS).map(([name, value]) => h("option", { value, selected: name === "Steady" }, name)));
  const auto = button("Autoplay", () => autoplay(!timer));
  const complain = (error) => (autoplay(false), (problem.textContent = sentence(error.message)));
  const momentAt = (wanted) => game.moments.find((moment) => moment.turn === wanted);

  async function go(wanted, quietly = false) {
    const [ticket, next] = [++latest, Math.max(0, Math.min(game.turns, wanted))];
    if (!momentAt(next)) {
      const start = next < turn ? Math.max(0, next - Math.min(LOOK_BACK, game.moments.length - 1)) : next;
      game = await ask("silly", { ...deal, start });
    }
    if (ticket !== latest || signal.aborted) return;
    const stepped = next === turn + 1 && !(timer && speed.value < SPEEDS.Fast);
    turn = next;
    remember("silly", { deal, turn }, "sessionStorage");
    draw(momentAt(turn), stepped);
    if (turn === game.turns) autoplay(false);
    if (!quietly || turn === game.turns) announce(`Turn ${turn}.`, momentAt(turn).told, turn === game.turns && game.verdict);
  }

  function autoplay(on) {
    clearTimeout(timer);
    timer = null;
    auto.textContent = on && turn < game.turns ? "Pause" : "Autoplay";
    if (!on || turn === game.turns) return;
    const mine = (timer = setTimeout(async () => {
      await go(turn + 1, speed.value < SPEEDS.Slow).catch(complain);
      if (timer === mine) autoplay(true);
    }, speed.value));
  }

  function draw(moment, stepped) {
    const ended = turn === game.turns;
    const hand = (seat) => queue(deal.names[seat], `queue${seat + 1}`, moment.queues[seat], !ended && moment.next === seat, moment.seat === seat ? moment.taken : 0);
    felt.classList.toggle("stepped", stepped);
    felt.style.setProperty("--from", moment.seat ? 1 : -1);
    problem.textContent = "";
    counter.textContent = turn ? `Turn ${turn}` : "The deal";
    fill(felt, hand(0),
      h("div", { class: "middle" }, stack("Deal stack", moment.deal, "deal"), stack("Discard stack", moment.discards, "discards"),
        h("div", { class: "told" }, h("strong", {}, moment.told[0]), moment.told.slice(1).map((line) => h("p", {}, line)))),
      hand(1));
    fill(calls, (moment.calls ?? ["Press Step to see the first turn's calls."]).map((call) => h("li", {}, call)));
    fill(over, ended && h("div", { class: "ending" }, h("h2", {}, game.verdict),
      h("div", { class: "row" }, button("Play again", again, "primary"), button("Download record", download))));
  }

  const again = () => ask("silly", { ...deal, deck: "" }).then(openSilly, complain);
  const jump = (label, where, kind) => button(label, () => (autoplay(false), go(where()).catch(complain)), kind);

  function download() {
    const href = URL.createObjectURL(new Blob([`${JSON.stringify(game.record)}\n`], { type: "application/json" }));
    h("a", { href, download: "silly-game.json" }).click();
    setTimeout(() => URL.revokeObjectURL(href), 60000);
  }

  signal.addEventListener("abort", () => autoplay(false));
  document.title = "Silly Card Game · littlegames";
  fill(page, h("div", { class: "topline" }, h("h1", { tabindex: -1 }, "Silly Card Game"), counter), problem,
    h("div", { class: "board" },
      h("div", {},
        h("div", { class: "row controls" }, jump("Step", () => turn + 1, "primary"), jump("Back", () => turn - 1), auto,
          h("label", {}, "Speed ", speed), jump("Skip to the end", () => game.turns), jump("Restart", () => 0, "quiet")),
        over, felt),
      h("div", { class: "panel side" },
        h("h2", {}, "The rule"),
        h("p", {}, "Play your front card. Higher than the top discard: take nothing. Equal: take one. Lower: take two. Empty your queue to win."),
        h("h2", {}, "This turn, in code"), calls,
        h("p", { class: "aside" }, "A queue is first in, first out: cards leave at the front and join at the back. A stack is last in, first out: only its top is used."))));
  draw(momentAt(turn), false);
}
