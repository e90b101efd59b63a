"""House rules and card sets to train on: mostly what a designer might try, now and then wild."""

from contextlib import suppress
from random import Random

from littlegames.card_tables.card_sets import shipped_sets
from littlegames.mindreader import CARDS, Card, CardSet, Rules
from littlegames.mindreader.cards import TYPES, Figures, make_card

from .made_up_text import new_theme, text_card

HOUSE_RULES = {
    "lives": [5, 5, 5, 20, 20, 20, 1, 2, 3, 7, 7, 15, 15, 30, 60],
    "hand": [0, 1, 1, 2, 2, 4, 5, 5, 7, 10, 16],
}
CLASSIC_SHAPES = {
    "basics": [0, 1, 1, 2, 2, 4, 5, 6, 6, 12],
    "specials": [0, 0, 0, 0, 0, 1, 1, 1, 2, 2, 2, 4, 5, 6, 10],
}
LEANINGS = [0, 0.3, 0.3, 1, 1, 2, 4]  # how many times as often a themed set has an effect
IN_WORDS = 0.7  # the share of made-up sets whose cards need a text


def made_up_rules(rng: Random, count: int, classic: float) -> list[Rules]:
    """That many rules, of which the share `classic` have the classic cards."""
    rules: list[Rules] = []
    while len(rules) < count:
        with_classic = rng.random() < classic
        settings: dict[str, object] = {}
        if rng.random() < (0.5 if classic == 1 else 0.3):  # Only house rules vary classic games.
            choices = HOUSE_RULES | (CLASSIC_SHAPES if with_classic else {})
            settings = {
                key: rng.choice(each) for key, each in choices.items() if rng.random() < 0.35
            }
            settings["tie_effects"] = rng.random() < 0.35
            settings["max_turns"] = rng.randint(1, 40) if rng.random() < 0.06 else 200
        with suppress(ValueError):  # A deck may be too small for the hand, or the kinds too many.
            if not with_classic:
                settings["cards"] = _sets(rng)
            rules.append(Rules(**settings))  # type: ignore[arg-type]
    return rules


def shipped_rules(rng: Random, count: int) -> list[Rules]:
    """That many rules with a shipped deck, against itself, another or the classic one."""
    names = [name for name in shipped_sets() if name != "classic"]
    pairs = [[name, other] for name in names for other in (name, "classic", *names)]
    pairs += [[name, name] for name in names for _ in names]  # the commonest way to play one
    rules = [Rules(cards=each) for pair in pairs for each in (pair, pair[::-1])]
    return rng.choices(rules, k=count)


def _sets(rng: Random) -> list[CardSet | str]:
    # Small decks give practice at the endgame.
    sizes = [36, rng.randint(24, 48), rng.randint(14, 28), rng.randint(8, 120)]
    size = rng.choices(sizes, [4, 2, 3, 1])[0]
    if rng.random() < 0.45:
        return [_set(rng, rng.choice([3, 6, 8, 9, 10, 12, 12, 13, 14, 16, 20, 24]), size)]
    other_size = size + rng.choice([0, 0, 0, rng.randint(-6, 6)])
    other = "classic" if rng.random() < 0.45 else _set(rng, rng.randint(5, 13), other_size)
    return rng.sample([_set(rng, rng.randint(5, 13), size), other], 2)


def _set(rng: Random, kinds: int, size: int) -> CardSet:
    kept = rng.sample(
        CARDS, round(min(kinds, len(CARDS)) * rng.choice([0, 0, 0, 0.3, 0.6, 0.9, 1]))
    )
    tilt = [rng.gammavariate(rng.choice([3, 30]), 1) ** 0.5 for _ in TYPES]
    missing = [each for each in TYPES if all(card.type != each for card in kept)]
    types = (missing + rng.choices(TYPES, tilt, k=kinds))[: kinds - len(kept)]
    power = rng.choices([0.7, 1, 1.5, 4], [6, 10, 3, 1])[0]
    themed = rng.random() < 0.75
    theme = {figure: rng.choice(LEANINGS) if themed else 1 for figure in Figures._fields}
    text_theme = new_theme(rng) if rng.random() < IN_WORDS else None
    cards = kept + [
        text_card(rng, f"Made {n}", each, power, text_theme)
        if text_theme
        else _card(rng, f"Made {n}", each, power, theme)
        for n, each in enumerate(types)
    ]
    weights = [1 if rng.random() < 0.6 else rng.uniform(0.3, 2) for _ in cards]
    deck = cards + rng.choices(cards, weights, k=max(0, size - len(cards)))
    return CardSet({card: min(20, deck.count(card)) for card in cards})


def _card(rng: Random, name: str, card_type: str, power: float, theme: dict[str, float]) -> Card:
    def sometimes(figure: str, chance: float, *values: int) -> int:
        return rng.choice(values) if rng.random() < chance * theme[figure] * min(power, 2) else 0

    hits = rng.random() < (0.3 * theme["damage"] if card_type == "block" else 0.92)
    damage = max(1, round(power * rng.choice([1, 1, 1, 2, 2, 2, 3, 3, 4])))
    figures = Figures(
        damage=min(20, damage) if hits else 0,
        heal=round(max(power, 1) * sometimes("heal", 0.2, 1, 1, 2, 2, 3, 4)),
        draw=sometimes("draw", 0.18, 1, 1, 1, 1, 2, 2, 3, 5),
        ban=rng.choice(TYPES) if sometimes("ban", 0.22, 1) else None,
        disarm=bool(sometimes("disarm", 0.12, 1)),
        steal=bool(sometimes("steal", 0.1, 1)),
        probe=bool(sometimes("probe", 0.1, 1)),
        all_in=sometimes("all_in", 0.06, 1, 1, 2, 2, 3),
    )
    return make_card(name, card_type, figures)
