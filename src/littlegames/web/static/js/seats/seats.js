// Taking a seat, so that it is not lost even if the server's reply is.

import {
  forgetSeat,
  keepSeat,
  lastForgetting,
  randomKey,
  recall,
  remember,
  seats,
} from "../data/memory.js";
import { ask } from "../data/server.js";

const MOST_CLAIMS = 10;
// Each ladder game has its own seat, and these must not crowd out other tables.
const MOST_LADDER_SEATS = 10;

// A claim is a seat's token, made and kept here before the server is asked for the seat.
const claims = () => recall("claims") ?? [];
const claimsBesides = (token) => claims().filter((claim) => claim.token !== token);

export const claimedTokens = () => claims().map(({ token }) => token);

/** Ask for a seat, and keep it. To ask again with the same `purpose` gives the same seat. */
export async function claimSeat(path, body, purpose = path) {
  const token = claims().find((claim) => claim.purpose === purpose)?.token ?? randomKey();
  remember("claims", [{ token, purpose }, ...claimsBesides(token)].slice(0, MOST_CLAIMS));
  const [forgetting, player] = [lastForgetting(), recall("player")];
  const seat = await ask(path, { ...body, token });
  if (forgetting === lastForgetting()) return settle(seat, purpose);
  // Forget me was pressed while the request was on its way, so what it made must go too.
  await ask(`players/${player ?? randomKey()}`, { tokens: [token] }, "DELETE");
  throw new Error("you were forgotten meanwhile, so that seat is gone");
}

/** Keep each seat that was granted without our hearing of it. */
export async function recoverSeats() {
  const open = claims();
  if (!open.length) return;
  const { seats: rows } = await ask("seats", { tokens: open.map(({ token }) => token) });
  for (const [place, { token, purpose }] of open.entries()) {
    if (rows[place] && claimedTokens().includes(token)) settle({ ...rows[place], token }, purpose);
  }
}

/** The seat that this browser got from a link. */
export const seatFrom = (path) =>
  seats().find((seat) => seat.from === path || `invites/${seat.invite}` === path);

function settle({ table, seat, token }, purpose) {
  const ladder = purpose.startsWith("ladder") || undefined;
  const byLink = !ladder && !purpose.startsWith("tables");
  const kept = { table, seat, token, from: byLink ? purpose : undefined, ladder };
  keepSeat(kept);
  const onLadder = seats().filter((each) => each.ladder);
  onLadder.slice(MOST_LADDER_SEATS).forEach(forgetSeat);
  remember("claims", claimsBesides(token));
  return kept;
}
