// The text and focus rings that are too faint, in either theme, at rest and under the pointer.
// Axe gives no verdict on what lies over a gradient, which is the whole table, so here every
// colour of a gradient counts as the ground.
() => {
  const LEAST_FOR_TEXT = 4.5;
  const LEAST_FOR_RINGS = 3;
  const root = document.documentElement;
  const coloursIn = (css) =>
    (css.match(/rgba?\(.*?\)/g) ?? []).map((each) => each.match(/[\d.]+/g).map(Number));
  const over = ([red, green, blue, alpha = 1], ground) =>
    [red, green, blue].map((part, at) => alpha * part + (1 - alpha) * ground[at]);

  function groundsOf(node) {
    if (!node) return [[255, 255, 255]];
    const { backgroundColor, backgroundImage } = getComputedStyle(node);
    const [colour] = coloursIn(backgroundColor);
    const plain = groundsOf(node.parentElement).map((ground) => over(colour, ground));
    const stops = coloursIn(backgroundImage);
    return [...plain, ...stops.flatMap((stop) => plain.map((ground) => over(stop, ground)))];
  }

  function luminance(colour) {
    const linear = (part) => (part <= 0.04045 ? part / 12.92 : ((part + 0.055) / 1.055) ** 2.4);
    const [red, green, blue] = colour.map((part) => linear(part / 255));
    return 0.2126 * red + 0.7152 * green + 0.0722 * blue;
  }

  function contrast(css, node) {
    const ratios = groundsOf(node).map((ground) => {
      const pair = [over(coloursIn(css)[0], ground), ground].map((each) => luminance(each) + 0.05);
      return Math.max(...pair) / Math.min(...pair);
    });
    return Math.min(...ratios);
  }

  function* marksOf(node, focused) {
    const style = getComputedStyle(node);
    const hasText = [...node.childNodes].some((each) => each.data?.trim());
    if (hasText || node.matches("input, select, textarea")) {
      yield ["text", contrast(style.color, node), LEAST_FOR_TEXT];
    }
    if (node.placeholder) {
      const { color } = getComputedStyle(node, "::placeholder");
      yield ["placeholder", contrast(color, node), LEAST_FOR_TEXT];
    }
    if (focused && node.tabIndex >= 0) {
      yield ["ring", contrast(style.outlineColor, node.parentElement), LEAST_FOR_RINGS];
    }
  }

  const rulesIn = (parent) => [...(parent.cssRules ?? [])].flatMap((r) => [r, ...rulesIn(r)]);
  const PSEUDO = /:hover|:focus-visible/g;
  const lively = [...document.styleSheets]
    .flatMap(rulesIn)
    .filter((rule) => rule.selectorText?.match(PSEUDO))
    .map((rule) => [rule, rule.selectorText]);
  const shown = [...document.body.querySelectorAll("*")].filter((node) => node.checkVisibility());
  const chosen = root.dataset.theme;
  const faint = new Set();
  for (const pointed of [true, false]) {
    // This matches everything, and weighs as much as what it replaces.
    for (const [rule, own] of lively) {
      rule.selectorText = pointed ? own.replace(PSEUDO, ":not(.none)") : own;
    }
    for (const theme of ["light", "dark"]) {
      root.dataset.theme = theme;
      for (const node of shown) {
        for (const [mark, ratio, least] of marksOf(node, pointed)) {
          const what = `${mark} of ${node.localName}.${node.className} "${node.textContent}"`;
          if (ratio < least) faint.add(`${theme}: ${ratio.toFixed(1)} to 1, ${what}`);
        }
      }
    }
  }
  if (chosen) root.dataset.theme = chosen;
  else delete root.dataset.theme;
  return [...faint];
};
