// A seat's WebSocket. It reconnects by itself, and resends an action until it has been dealt with.

import { randomKey, recall, remember, TAB } from "../data/memory.js";
import { ask } from "../data/server.js";

const REFUSED = 4000;
const REFUSALS = [400, 403, 404, 409]; // statuses that a retry would only get again
const PING_EVERY = 5000;
const LONGEST_PAUSE = 4000;
const FAILURES_IF_BLOCKED = 3;

/** A seat's actions that the server has not dealt with, oldest first. They outlast a reload. */
function pendingAt(token) {
  const kept = recall(`move ${token}`, TAB) ?? [];
  return Array.isArray(kept) ? kept : [{ ...kept, id: "kept" }]; // An earlier release kept a move.
}

function strikeOff(token, id) {
  const rest = pendingAt(token).filter((action) => action.id !== id);
  remember(`move ${token}`, rest.length ? rest : null, TAB);
}

/** Send, without a socket, what was left unsent at a table. */
export async function deliverPending(token) {
  for (const action of pendingAt(token)) {
    await ask(`seats/${token}`, action).catch((error) => {
      if (!REFUSALS.includes(error.status)) throw error;
    });
    strikeOff(token, action.id);
  }
}

export class Link {
  #socket;
  #timer;
  #failures = 0;
  #heard = true;
  #blockings = 0;
  #retrying = false;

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

  get pending() {
    return pendingAt(this.token);
  }

  /** Send an action now or when the line is back. Its id makes a repeat harmless. */
  act(action) {
    // Ignore a repeat of the latest pending action. If another action came in between, the same
    // press is a change of mind, and is sent.
    const latest = this.pending.at(-1);
    if (latest && Object.keys(action).every((key) => latest[key] === action[key])) return;
    const marked = { ...action, id: randomKey(8) };
    remember(`move ${this.token}`, [...this.pending, marked], TAB);
    this.#send(marked);
  }

  #send(...messages) {
    if (this.#socket?.readyState !== WebSocket.OPEN) return;
    for (const message of messages) this.#socket.send(JSON.stringify(message));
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
      this.#send(...this.pending);
      this.onState("connected");
    } else if (message.retry) {
      this.#retrying = true;
    } else if (message.type === "done" || message.type === "error") {
      strikeOff(this.token, message.id);
    }
    this.onMessage(message);
  }

  /** A dead line can look open for minutes, so silence after a ping counts as a loss. */
  #checkLine() {
    if (!this.#socket) return;
    if (!this.#heard) return this.#lost();
    this.#heard = false;
    this.#send({ type: "ping" }, ...(this.#retrying ? this.pending : []));
    this.#retrying = false;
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
    if (!this.#socket) return;
    this.#socket.onclose = null;
    this.#socket.onmessage = null;
    this.#socket.close();
    this.#socket = null;
  }
}
