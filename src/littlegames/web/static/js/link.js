// A seat's WebSocket. It reconnects by itself, and resends an action until it has been dealt with.

import { recall, remember, TAB } from "./memory.js";
import { ask } from "./server.js";

const REFUSED = 4000;
const PING_EVERY = 5000;
const LONGEST_PAUSE = 4000;
const FAILURES_IF_BLOCKED = 3;

export class Link {
  #socket;
  #timer;
  #failures = 0;
  #heard = true;
  #pings = []; // For each pong still to come, the action that was sent just before its ping.
  #blockings = 0;

  /** `onState` hears "connected", "reconnecting", "blocked" or "refused". */
  constructor(token, signal, onMessage, onState) {
    Object.assign(this, { token, signal, onMessage, onState });
    const pinging = setInterval(() => this.#checkLine(), PING_EVERY);
    addEventListener("online", () => this.#socket || this.#open(), { signal });
    addEventListener("offline", () => this.#socket && this.#lost(), { signal });
    signal.addEventListener("abort", () => {
      clearInterval(pinging);
      this.#drop();
    });
    this.#open();
  }

  /** The actions that the server has not yet dealt with, oldest first. They outlast a reload. */
  get pending() {
    return [recall(`move ${this.token}`, TAB) ?? []].flat(); // An earlier release kept just one.
  }

  set pending(actions) {
    remember(`move ${this.token}`, actions.length ? actions : null, TAB);
  }

  /** Send an action now or when the line is back. The server takes a repeat to no effect. */
  act(action) {
    if (this.pending.some((other) => same(other, action))) return;
    this.pending = [...this.pending, action];
    this.#deliver(action);
  }

  #send(message) {
    const open = this.#socket?.readyState === WebSocket.OPEN;
    if (open) this.#socket.send(JSON.stringify(message));
    return open;
  }

  /** The server answers in order, so a pong shows that what went before has been dealt with. */
  #deliver(action) {
    if (action) this.#send(action);
    if (this.#send({ type: "ping" })) this.#pings.push(action);
  }

  #open() {
    this.#drop();
    const address = new URL(`api/seats/${this.token}`, location.href);
    address.protocol = address.protocol.replace("http", "ws");
    this.#socket = new WebSocket(address);
    this.#heard = true;
    this.#socket.onmessage = ({ data }) => this.#hear(JSON.parse(data));
    this.#socket.onclose = ({ code }) => {
      if (code !== REFUSED) return this.#lost();
      this.#drop();
      this.onState("refused");
    };
  }

  #hear(message) {
    this.#heard = true;
    this.#blockings = 0;
    if (message.type === "welcome") {
      this.#failures = 0;
      for (const action of this.pending) this.#deliver(action);
      this.onState("connected");
    } else if (message.type === "pong") {
      const done = this.#pings.shift();
      this.pending = this.pending.filter((action) => !same(action, done));
    }
    this.onMessage(message);
  }

  /** A dead line can look open for minutes, so silence after a ping counts as a loss. */
  #checkLine() {
    if (!this.#socket) return;
    if (!this.#heard) return this.#lost();
    this.#heard = false;
    this.#deliver(null);
  }

  async #lost() {
    this.#drop();
    const pause = Math.min(LONGEST_PAUSE, 250 * 2 ** this.#failures++);
    this.#timer = setTimeout(() => this.#open(), pause);
    this.onState(this.#blockings < FAILURES_IF_BLOCKED ? "reconnecting" : "blocked");
    // If plain requests get through time after time while sockets do not, something blocks them.
    const reached = await ask("guide").catch(() => null);
    this.#blockings = reached ? this.#blockings + 1 : 0;
  }

  #drop() {
    clearTimeout(this.#timer);
    this.#pings = [];
    if (!this.#socket) return;
    this.#socket.onclose = null;
    this.#socket.onmessage = null;
    this.#socket.close();
    this.#socket = null;
  }
}

const same = (one, other) => JSON.stringify(one) === JSON.stringify(other);
