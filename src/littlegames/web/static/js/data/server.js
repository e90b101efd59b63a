// Requests, and the guide: the cards and default rules, which only the server knows.
// Every address is relative, so that the site also works under a path.

const UNREACHABLE =
  "the server cannot be reached; check your connection, and that the server is still running";
const ART = ["art.svg", "portraits.svg"];

export const guide = {};
let pageTerms = null;

/** The cards and rules of the table or record on this page, or else the classic ones. */
export const terms = () => pageTerms ?? guide;

export function useTerms(given) {
  pageTerms = given;
}

/** A refusal is thrown with its `status`; an error without one means that no answer came. */
export async function ask(path, body, method = body ? "POST" : "GET") {
  const sent = body instanceof Blob ? body : JSON.stringify(body);
  const request = body ? { method, body: sent } : { method };
  const response = await fetch(`api/${path}`, request).catch(() => null);
  const answer = await response?.json().catch(() => null);
  if (response?.ok && answer) return answer;
  if (!answer?.error) throw new Error(UNREACHABLE);
  throw Object.assign(new Error(answer.error), { status: response.status, answer });
}

/** Send a user's file as it is: the server knows the encodings. */
export async function askAbout(path, file) {
  if (file.size <= guide.request_bytes) return ask(path, file);
  throw new Error(`that file is too large: the limit is ${guide.request_bytes / 1e6} MB`);
}

/** Hand the user some text as a file. */
export function download(name, text, type) {
  const link = document.createElement("a");
  link.href = URL.createObjectURL(new Blob([text], { type }));
  link.download = name;
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}

/** The pictures go into the page, so that they can be drawn again without a connection. */
function loadArt(file) {
  return new Promise((resolve, reject) => {
    const request = new XMLHttpRequest(); // It parses SVG with no string made into markup.
    request.open("GET", file);
    request.onloadend = () => {
      if (request.responseXML) resolve(request.responseXML.documentElement);
      else reject(new Error(UNREACHABLE));
    };
    request.send();
  });
}

export async function loadGuide() {
  if (guide.cards) return;
  const [answer, ...art] = await Promise.all([ask("guide"), ...ART.map(loadArt)]);
  Object.assign(guide, answer);
  document.querySelector("#art").replaceChildren(...art);
}
