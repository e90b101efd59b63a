// What the browser keeps. Seat tokens live here and not in the address, which people pass on.

const fallback = new Map(); // for what storage refuses, until the tab closes
const MOST_SEATS = 200;

export function recall(key, where = "localStorage") {
  try {
    return fallback.get(key) ?? JSON.parse(window[where].getItem(key));
  } catch {
    return null;
  }
}

export function remember(key, value, where = "localStorage") {
  try {
    window[where].setItem(key, JSON.stringify(value));
    fallback.delete(key);
  } catch {
    fallback.set(key, value);
  }
}

export const seats = () => recall("seats") ?? [];
export const addressOf = ({ table, seat }) => `#/table/${table}/${seat}`;

const seatsBesides = (seat) => seats().filter((other) => other.token !== seat.token);

export const keepSeat = (seat) => remember("seats", [seat, ...seatsBesides(seat)].slice(0, MOST_SEATS));
export const forgetSeat = (seat) => remember("seats", seatsBesides(seat));
