// Requests, and the guide: the cards and default rules, which only the server knows.

const UNREACHABLE = "the server cannot be reached; check that it is still running";

export const guide = {};
let pageTerms = null;

/** The cards and rules of the table or record on this page, or else the classic ones. */
export const terms = () => pageTerms ?? guide;

export function useTerms(given) {
  pageTerms = given;
}

export async function ask(path, body) {
  const sent = body instanceof Blob ? body : JSON.stringify(body);
  const response = await fetch(`api/${path}`, body ? { method: "POST", body: sent } : {}).catch(() => {
    throw new Error(UNREACHABLE);
  });
  const answer = await response.json().catch(() => ({}));
  if (!response.ok) throw new Error(answer.error ?? `the server answered ${response.status}`);
  return answer;
}

/** Send a user's file as it is: the server knows the encodings. */
export async function askAbout(path, file) {
  if (file.size <= guide.request_bytes) return ask(path, file);
  const most = guide.request_bytes.toLocaleString("en");
  throw new Error(`that file is over the limit of ${most} bytes`);
}

/** The pictures go into the page, so that they can be drawn again without a connection. */
const loadArt = () => new Promise((resolve, reject) => {
  const request = new XMLHttpRequest(); // It parses SVG without any string being made into markup.
  request.open("GET", "art.svg");
  request.onloadend = () => (request.responseXML ? resolve(request.responseXML.documentElement) : reject(new Error(UNREACHABLE)));
  request.send();
});

export async function loadGuide() {
  if (guide.cards) return;
  const [answer, art] = await Promise.all([ask("guide"), loadArt()]);
  Object.assign(guide, answer);
  document.querySelector("#art").replaceChildren(art);
}
