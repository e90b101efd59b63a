// What a game of the ladder adds to the board. `seat` is a `Table` whose picture has `ladder`.

import { button, linkButton } from "../ui/controls.js";
import { h } from "../ui/dom.js";
import { changeClimb, rivalOf, takeSeat } from "./climb.js";
import { ladderEnding } from "./ladder-ending.js";
import { portrait } from "./parts.js";
import { latestTurns } from "./strip.js";

/** The parts that `layout` takes. */
export function ladderParts(seat) {
  const { playing, table } = seat;
  const { rival, strip, prompts, climb } = table.ladder;
  // In the tutorial a lesson fills the prompt, where a known tell would be, so the tell goes here.
  const words = prompts.length ? `Its tell: ${rivalOf(climb, rival.id).tell}` : rival.character;
  // The rival's words fill the strip's place, so that the table does not move when it comes or goes.
  const character = h("p", { class: "character" }, words);
  return {
    portrait: portrait(rival.id),
    strip: playing && strip.length > 0 ? latestTurns(table.ladder) : character,
    prompt: playing && prompt(seat),
    ending: !playing && ladderEnding(seat),
  };
}

export function ladderScore({ page, table: { ladder, view, recorded }, playing }) {
  const { rung, rungs, climb } = ladder;
  async function skip() {
    await changeClimb({ type: "skip" });
    page.redirect(await takeSeat());
  }
  return h(
    "p",
    { class: "score" },
    `Rung ${rung} of ${rungs}, ${view.result ?? `turn ${view.turn}`} · `,
    playing && climb.can_skip
      ? button("Skip the tutorial", () => page.attempt(skip), "quiet in-line")
      : linkButton("The ladder", "#/ladder", "quiet in-line"),
    climb?.stars > 0 && ` · ${climb.stars} ★`,
    !recorded && " · unrecorded",
  );
}

/** A lesson of the tutorial, a tell that is known, or at first how often a secret one is followed. */
function prompt({ table: { ladder, view } }) {
  const { tell, how_often: howOften } = rivalOf(ladder.climb, ladder.rival.id);
  const secret =
    howOften && view.turn === 1 && `${ladder.rival.name} has a secret tell. ${howOften}`;
  const [lesson, ...advice] = ladder.prompts;
  let words = secret;
  if (lesson) words = [lesson, " ", h("strong", {}, advice.join(" "))];
  else if (tell) words = [h("strong", {}, "Its tell: "), tell];
  return words && h("p", { class: "prompt", role: "status" }, words);
}
