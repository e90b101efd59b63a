// A link for another device: its QR code, a way to copy it, and where it works.

import { announce, button } from "./controls.js";
import { h, render } from "./dom.js";

const REACHES = {
  anywhere: () => null,
  network: () =>
    h(
      "p",
      { class: "aside" },
      "It works on any device on this network. If it does not open, let littlegames through ",
      "this computer's firewall.",
    ),
  computer: () =>
    h(
      "p",
      { class: "notice" },
      "For now it works only on this computer. For a device on your network, stop the server ",
      "and start it with ",
      h("code", {}, "littlegames serve --host 0.0.0.0"),
      " or ",
      h("code", {}, "./play serve --host 0.0.0.0"),
      ". This table will wait, and the link will change to an address that works there.",
    ),
};

/** `offer` is the server's answer about `path`; `chosen` is a place among its `links`. */
export function sharedLink({ label, path, offer, chosen, onchoose }) {
  const { links, reach } = offer;
  const place = chosen < links.length ? chosen : 0;
  const code = { src: `api/${path}/qr.svg?link=${place}`, alt: "QR code of the link" };
  const options = links.map((each, value) => h("option", { value }, each.label));
  const onchange = ({ target }) => onchoose(Number(target.value));
  const choice = h("select", { value: place, onchange }, options);
  return h(
    "div",
    { class: "shared" },
    h("img", { key: links[place].link, width: 200, height: 200, ...code }),
    links.length > 1 && h("label", { class: "field" }, "Reached through", choice),
    linkToCopy(label, links[place].link),
    REACHES[reach](),
  );
}

function linkToCopy(label, link) {
  async function copy({ currentTarget }) {
    const [box, outcome] = currentTarget.parentNode.querySelectorAll("input, small");
    box.select();
    // The clipboard API is missing on a plain-HTTP network address.
    const writing = navigator.clipboard?.writeText(link).then(() => true);
    const copied = (await writing?.catch(() => false)) || document.execCommand("copy");
    render(outcome, copied ? "Copied" : "Press Ctrl+C");
    announce(outcome.textContent);
  }
  const box = h("input", { readonly: true, value: link, onfocus: ({ target }) => target.select() });
  return h(
    "div",
    { class: "to-copy" },
    h("label", { class: "field" }, label, box),
    button("Copy link", copy, "primary"),
    h("small", { key: link }),
  );
}
