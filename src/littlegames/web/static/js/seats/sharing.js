// A link for another device: its QR code, a way to copy it, and where it works.

import { announce, aside, button, field } from "../ui/controls.js";
import { h, render } from "../ui/dom.js";

const FIREWALL =
  "It works on any device on this network. If it does not open, let littlegames through " +
  "this computer's firewall.";
const ONLY_HERE = [
  "For now it works only on this computer. For a device on your network, stop the server ",
  "and start it with ",
  h("code", {}, "littlegames serve --host 0.0.0.0"),
  " or ",
  h("code", {}, "./play serve --host 0.0.0.0"),
  ". Then come back to this page for a new link, which will work there.",
];

let chosen = 0; // which of this computer's networks the other device is on

/** A link to share, from the server's answer about `path`. With no path there is no QR code. */
export function sharedLink(label, path, { links, reach }, redraw) {
  const place = chosen < links.length ? chosen : 0;
  const code = { src: `api/${path}/qr.svg?link=${place}`, alt: "QR code of the link" };
  const options = links.map((each, value) => h("option", { value }, each.label));
  function onchange({ target }) {
    chosen = Number(target.value);
    redraw();
  }
  const choice = h("select", { value: place, onchange }, options);
  return h(
    "div",
    { class: "shared" },
    path && h("img", { key: links[place].link, width: 200, height: 200, ...code }),
    links.length > 1 && field("Network to use", choice),
    linkToCopy(label, links[place].link),
    reach === "network" && aside(FIREWALL),
    reach === "computer" && h("p", { class: "notice" }, ONLY_HERE),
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
    field(label, box),
    button("Copy link", copy, "primary"),
    h("small", { key: link }),
  );
}
