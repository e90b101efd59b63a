// A game laid open: the review, and a replay with both hands face up.

import { chips, face, nameOf } from "./cards.js";
import { chart } from "./chart.js";
import { announce, button, count, fill, h, percent } from "./dom.js";
import { recall, remember } from "./memory.js";
import { useTerms } from "./server.js";

export function openStudy(study) {
  remember("study", study, "sessionStorage");
  location.hash = "#/record";
}

export function recordPage(page) {
  const study = recall("study", "sessionStorage");
  if (!study) throw new Error("no record is loaded; choose one on the front page");
  // A study that an earlier release left in the browser lists no cards.
  if (study.cards) useTerms(study);
  const heading = h("h1", { tabindex: -1 }, h("bdi", {}, study.names[0]), " against ", h("bdi", {}, study.names[1]));
  fill(page, h("div", { class: "topline" }, heading), studyPanel(study, 0, "Review and replay"));
}

export function studyPanel(study, firstSeat, title, extra) {
  const { names, moments, reviews, verdict } = study;
  const [graph, advice, moment] = [h("div"), h("div"), h("div", { class: "felt moment" })];
  const slider = h("input", { type: "range", min: 0, max: moments.length - 1, value: 0, "aria-label": "Turn", oninput: () => show(Number(slider.value)) });
  let [seat, point] = [firstSeat, null];

  function choose(chosen) {
    seat = chosen;
    const review = reviews[seat];
    if (!review) return show(0);
    const drawn = chart([review.start, ...review.turns.map((turn) => turn.chance)], review.mistakes, step);
    point = drawn.point;
    const tabs = names.map((name, each) =>
      h("button", { "aria-pressed": String(each === seat), "data-key": each, onclick: () => choose(each) }, h("bdi", {}, name)));
    fill(graph, h("div", { class: "spread" }, h("h3", {}, "Chance of winning"), h("div", { class: "row", role: "group", "aria-label": "Whose chances" }, tabs)), drawn.node);
    fill(advice, h("h3", {}, "The choices that cost most"),
      h("ul", { class: "mistakes" }, review.told.map((line, place) =>
        h("li", {}, review.mistakes[place] ? button(line, () => step(review.mistakes[place]), "quiet") : line))),
      h("p", { class: "aside" }, "Each choice is judged on what its player knew then, not on how it fell out. A draw counts as half a win."));
    show(Number(slider.value));
  }

  function show(turn) {
    const { life, played, winner, told } = moments[turn];
    const { hands } = moments[Math.max(0, turn - 1)];
    const judged = reviews[seat]?.turns[turn - 1];
    const chance = reviews[seat] && `${names[seat] === "You" ? "Your" : `${names[seat]}'s`} chance: ${percent(judged?.chance ?? reviews[seat].start)}`;
    const mix = Object.entries(judged?.mix ?? {}).filter(([, share]) => share >= 0.005).map(([id, share]) => `${nameOf(id)} ${percent(share)}`);
    const where = turn ? `Turn ${turn} of ${moments.length - 1}` : "The deal";
    slider.value = turn;
    slider.setAttribute("aria-valuetext", [where, chance].filter(Boolean).join(". "));
    point?.(turn);
    const sides = [firstSeat, 1 - firstSeat].map((each) =>
      h("div", { class: ["slot", played && winner !== null && (winner === each ? "winner" : "loser")] },
        h("strong", {}, h("bdi", {}, names[each]), ` · ${count(life[each], "life", "lives")}`),
        played && h("div", { class: "turner" }, face(played[each])),
        h("small", {}, played ? "chosen from" : "holds"), chips(hands[each])));
    fill(moment, sides, h("div", { class: "told" }, h("small", {}, where), told.slice(played ? 1 : 0).map((line) => h("p", {}, line)),
      chance && h("strong", {}, chance), mix.length > 1 && h("p", {}, `Sound play: ${mix.join(", ")}.`)));
  }

  function step(turn) {
    show(Math.max(0, Math.min(moments.length - 1, turn)));
    announce(`${slider.getAttribute("aria-valuetext")}.`, moments[slider.value].told);
  }

  choose(firstSeat);
  return h("section", { class: "panel study" },
    h("div", { class: "spread" }, h("h2", { tabindex: -1 }, title), extra), h("p", {}, verdict),
    h("div", { class: "halves" }, h("div", {}, graph, advice),
      h("div", {}, h("div", { class: "stepper" }, button("Back", () => step(Number(slider.value) - 1)), slider,
        button("Next", () => step(Number(slider.value) + 1), "primary")), moment)));
}
