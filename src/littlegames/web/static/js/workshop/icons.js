// Choosing a card's icon, for keyboards that have no emoji. Any other can be typed in the box.

import { aside, button, openDialog } from "../ui/controls.js";
import { h } from "../ui/dom.js";

const ICONS = [
  "👊 🥊 🦶 ⚔️ 🗡️ 🪓 🔨 🏹 💣 💥 🪃 🎯",
  "🛡️ 🧱 🏰 🪖 ❤️ 🩹 🍵 🔒 👁️ 🔭 🎭 💰",
  "🔥 ⚡ ❄️ 🌊 🌪️ ☄️ 🌙 ☀️ ✨ 🔮 🧪 ☠️",
  "🐉 🐍 🐺 🐻 🦅 🐢 🕷️ 🐙 👻 🤖 ⚓ 🎲",
].flatMap((line) => line.split(" "));

/** `choose` is given the emoji, or "" for none. */
export function pickIcon(choose) {
  const closeWith = (icon) => () => {
    dialog.node.close();
    choose(icon);
  };
  const icons = ICONS.map((icon) => button(icon, closeWith(icon)));
  const contents = [
    h("div", { class: "icons" }, icons),
    aside("You can also type or paste any other emoji in the Icon box."),
    button("No icon", closeWith("")),
  ];
  const dialog = openDialog("Pick an icon", contents, "narrow");
}
