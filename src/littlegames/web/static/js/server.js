// Requests, and the guide: the cards and default rules, which only the server knows.

const UNREACHABLE = "the server cannot be reached; check that it is still running";

export const guide = {};

export async function ask(path, body) {
  const sent = body instanceof Blob ? body : JSON.stringify(body);
  const response = await fetch(`api/${path}`, body ? { method: "POST", body: sent } : {}).catch(() => {
    throw new Error(UNREACHABLE);
  });
  const answer = await response.json().catch(() => ({}));
  if (!response.ok) throw new Error(answer.error ?? `the server answered ${response.status}`);
  return answer;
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
  guide.card = Object.fromEntries(guide.cards.map((card) => [card.id, card]));
}
