"""A card's picture: the one drawn for it in art.svg, or else one put together from parts there."""

import re
from functools import cache
from pathlib import Path

from littlegames.mindreader import Card
from littlegames.mindreader.cards import Action

STATIC = Path(__file__).with_name("static")
FIGURES = {
    "attack": ("punch", "kick", "hammer"),
    "block": ("shield", "targe", "wall"),
    "throw": ("tumble", "whirl", "lasso"),
}
TWIN_LETTER = re.compile(r"-[b-z]$")
OUTLINE = 2.8
# The sign for each action, in the order in which a picture shows them. Any other has none.
SIGNS = {
    Action.DAMAGE: "damage",
    Action.HEAL: "heal",
    Action.SHIELD: "shield",
    Action.POWER: "power",
    Action.POISON: "poison",
    Action.DRAW: "draw",
    Action.RECOVER: "recover",
    Action.BAN_ATTACK: "ban-attack",
    Action.BAN_BLOCK: "ban-block",
    Action.BAN_THROW: "ban-throw",
    Action.DISARM: "disarm",
    Action.BURN_DECK: "burn-deck",
    Action.STEAL: "steal",
    Action.ROB: "steal",
    Action.PROBE: "probe",
    Action.DAMAGE_PER_DISCARD: "all_in",
    Action.DISCARD_HAND: "all_in",
    Action.DISCARD: "discard",
    Action.LOSE_LIVES: "lose-lives",
    Action.RETURN: "return",
    Action.FAST: "fast",
    Action.SLOW: "slow",
}
# From this amount upwards, an action has a larger sign.
LARGER_SIGNS = {Action.DAMAGE: (3, "heavy-damage"), Action.DRAW: (2, "draws")}

# By the number of effects: x, y and scale for the type's figure, and then for each effect's sign.
RING = [(101, 16), (19, 16), (101, 68), (19, 68), (104, 42), (16, 42), (60, 11), (60, 73)]
SMALL_SIGNS = [(x, y, 0.58) for x, y in RING]
LAYOUTS = [
    [(60, 42, 1.1)],
    [(40, 43, 0.98), (93, 40, 1.15)],
    [(38, 43, 0.98), (91, 22, 0.9), (96, 62, 0.9)],
    [(36, 43, 0.92), (79, 18, 0.72), (102, 42, 0.72), (79, 66, 0.72)],
    [(60, 42, 0.85), (102, 20, 0.75), (102, 64, 0.75), (18, 20, 0.75), (18, 64, 0.75)],
    *([(60, 42, scale), *SMALL_SIGNS] for scale in (0.82, 0.82, 0.58, 0.58)),
]


@cache
def pictures() -> str:
    return (STATIC / "art.svg").read_text("utf-8")


def art_of(card: Card) -> list[dict[str, str]]:
    """The attributes of each SVG `use` element, in a picture of 120 by 84."""
    for name in (card.id, TWIN_LETTER.sub("", card.id)):
        if f'<symbol id="{card.type}-{name}"' in pictures():
            return [{"href": f"#{card.type}-{name}"}]
    figures = FIGURES[card.type]
    # The id picks the figure, so that different cards usually look different.
    figure = figures[sum(map(ord, card.id)) % len(figures)]
    signs = _signs_of(card)[: len(RING)]
    return [
        {
            "href": f"#{part}",
            "transform": f"translate({x} {y}) scale({scale})",
            "stroke-width": f"{OUTLINE / scale**0.5:.2f}",
        }
        for part, (x, y, scale) in zip(
            [f"figure-{figure}", *signs], LAYOUTS[len(signs)], strict=False
        )
    ]


def _signs_of(card: Card) -> list[str]:
    signs = []
    for action, sign in SIGNS.items():
        amounts = [clause.amount for clause in card.clauses if clause.action == action]
        # Every block returns, so that needs no sign.
        if amounts and (card.type, action) != ("block", Action.RETURN):
            least, larger = LARGER_SIGNS.get(action, (0, sign))
            signs.append(f"sign-{larger if max(amounts) >= least else sign}")
    return list(dict.fromkeys(signs))
