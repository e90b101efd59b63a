// A seat's WebSocket. It reconnects by itself, and resends a move until that is acknowledged.

import { recall, remember } from "./memory.js";

const REFUSED = 4000;
const PING_EVERY = 5000;

export class Link {
  #socket;
  #timer;
  #failures = 0;
  #heard = true;

  constructor(token, signal, onMessage, onState) {
    Object.assign(this, { token, onMessage, onState });
    const pinging = setInterval(() => this.#ping(), PING_EVERY);
    addEventListener("online", () => this.#socket || this.#open(), { signal });
    addEventListener("offline", () => this.#socket && this.#lost(), { signal });
    signal.addEventListener("abort", () => (clearInterval(pinging), this.#drop()));
    this.#open();
  }

  /** The move that awaits its acknowledgement. It outlasts a reload. */
  get pending() {
    return recall(`move ${this.token}`, "sessionStorage");
  }

  set pending(move) {
    remember(`move ${this.token}`, move, "sessionStorage");
  }

  send(message) {
    const open = this.#socket?.readyState === WebSocket.OPEN;
    if (open) this.#socket.send(JSON.stringify(message));
    return open;
  }

  move(game, turn, card) {
    this.send((this.pending = { type: "move", game, turn, card }));
  }

  #open() {
    this.#drop();
    const address = new URL(`api/seats/${this.token}`, location.href);
    address.protocol = address.protocol.replace("http", "ws");
    const socket = (this.#socket = new WebSocket(address));
    this.#heard = true;
    socket.onopen = () => this.pending && this.send(this.pending);
    socket.onclose = ({ code }) => (code === REFUSED ? (this.#drop(), this.onState("refused")) : this.#lost());
    socket.onmessage = ({ data }) => {
      const message = JSON.parse(data);
      this.#heard = true;
      if (message.type === "welcome") (this.#failures = 0), this.onState("connected");
      if (message.type === "error" || (message.type === "ack" && message.turn === this.pending?.turn)) this.pending = null;
      this.onMessage(message);
    };
  }

  /** A dead line can look open for minutes, so silence after a ping counts as a loss. */
  #ping() {
    if (!this.#socket) return;
    if (!this.#heard) return this.#lost();
    this.#heard = false;
    this.send({ type: "ping" });
  }

  #lost() {
    this.#drop();
    this.onState("reconnecting");
    this.#timer = setTimeout(() => this.#open(), Math.min(4000, 250 * 2 ** this.#failures++));
  }

  #drop() {
    clearTimeout(this.#timer);
    if (this.#socket) this.#socket.onclose = this.#socket.onmessage = null;
    this.#socket?.close();
    this.#socket = null;
  }
}
