// A link that holds a whole set. It is packed, so it is short, and one that was cut is noticed.

import { askAbout } from "../data/server.js";

const DAMAGED = "that link is cut short or damaged; ask for it again, and copy the whole of it";

const through = (bytes, filter) => new Response(new Blob([bytes]).stream().pipeThrough(filter));

/** A set's name and its table, in letters that an address can hold. */
export async function pack(name, text) {
  const packed = through(JSON.stringify({ name, text }), new CompressionStream("deflate"));
  const bytes = [...new Uint8Array(await packed.arrayBuffer())];
  const base64 = btoa(bytes.map((byte) => String.fromCharCode(byte)).join(""));
  return base64.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
}

export async function unpack(letters) {
  const { name, text } = await unpacked(letters).catch(() => ({}));
  if (typeof name !== "string" || typeof text !== "string") throw new Error(DAMAGED);
  return { name, cards: (await askAbout("sets", new Blob([text]))).cards };
}

async function unpacked(letters) {
  const binary = atob(letters.replaceAll("-", "+").replaceAll("_", "/"));
  const bytes = Uint8Array.from(binary, (letter) => letter.charCodeAt(0));
  return (await through(bytes, new DecompressionStream("deflate")).json()) ?? {};
}
