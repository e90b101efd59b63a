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

/**
 * Send a request to the API, and return its JSON. A refusal throws an error with a `status`. An
 * error without one means that no answer came.
 */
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

/** Fetch a file of pictures. They go into the page, so they can be drawn without a connection. */
function loadArt(file) {
  return new Promise((resolve, reject) => {
    // Unlike DOMParser, this parses SVG without breaking the page's Trusted Types policy.
    const request = new XMLHttpRequest();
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
