// What the browser keeps. Seat tokens live here and not in the address, which people pass on.

const fallback = new Map(); // for browsers that refuse storage
const MOST_SEATS = 200;

export function recall(key, where = "localStorage") {
  try {
    return JSON.parse(window[where].getItem(key)) ?? fallback.get(key);
  } catch {
    return fallback.get(key);
  }
}

export function remember(key, value, where = "localStorage") {
  fallback.set(key, value);
  try {
    window[where].setItem(key, JSON.stringify(value));
  } catch {
    // The fallback holds it until the tab closes.
  }
}

export const seats = () => recall("seats") ?? [];
export const addressOf = ({ table, seat }) => `#/table/${table}/${seat}`;

export function keepSeat(seat) {
  const others = seats().filter((other) => other.token !== seat.token);
  remember("seats", [seat, ...others].slice(0, MOST_SEATS));
}
