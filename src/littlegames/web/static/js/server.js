// Requests, and the guide: the cards and default rules, which only the server knows.

export const guide = {};

export async function ask(path, body) {
  const sent = body instanceof Blob ? body : JSON.stringify(body);
  const response = await fetch(`api/${path}`, body ? { method: "POST", body: sent } : {}).catch(() => {
    throw new Error("the server cannot be reached; check that it is still running");
  });
  const answer = await response.json().catch(() => ({}));
  if (!response.ok) throw new Error(answer.error ?? `the server answered ${response.status}`);
  return answer;
}

export async function loadGuide() {
  if (guide.cards) return;
  Object.assign(guide, await ask("guide"));
  guide.card = Object.fromEntries(guide.cards.map((card) => [card.id, card]));
}
