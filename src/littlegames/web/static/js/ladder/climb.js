// Asking the server about the player's climb. It knows every rule of the ladder; the page has none.

import { addressOf, randomKey, recall, remember } from "../data/memory.js";
import { ask } from "../data/server.js";
import { keepsGames, playerPath } from "../history/player.js";
import { claimSeat } from "../seats/seats.js";

let changing = Promise.resolve();

/** The player's climb. A visitor who has not played uses a throwaway key, which is not stored. */
export const loadClimb = () => ask(`players/${recall("player") ?? randomKey()}/ladder`);

export const rivalOf = (climb, id) => climb.rivals.find((rival) => rival.id === id);

/** Changes are sent in order, and a game that is asked for meanwhile waits for them. */
export function changeClimb(change) {
  const answer = changing.then(() => ask(`${playerPath()}/ladder`, change));
  changing = answer.catch(() => {});
  return answer;
}

/** The address of the unfinished game or else of a new one, with `rival` or the next rival. */
export async function takeSeat(rival) {
  await changing;
  remember("told of keeping", true); // Each screen that starts a first game says what is kept.
  const asked = { rival, recorded: keepsGames() };
  const purpose = `ladder ${JSON.stringify(asked)}`;
  return addressOf(await claimSeat(`${playerPath()}/ladder/games`, asked, purpose));
}
