"""Rules and views as the lines that docs/bots.md describes, and back again."""

from collections.abc import Iterable, Mapping

from littlegames.mindreader import Card, Exchange, Rules, Side, View
from littlegames.records.mindreader import house_rules_of

NONE = "-"  # No id is spelled so.


def of_rules(rules: Rules) -> str:
    lines = [f"rule {name} {_word(value)}" for name, value in house_rules_of(rules).items()]
    for card in rules.kinds:
        lines += [
            f"card {card.id} {card.type} {' '.join(map(_word, card.figures))}",
            f"name {card.id} {' '.join(card.name.split())}",
            f"text {card.id} {' '.join(card.text.split())}",
        ]
    lines += [_cards(f"set {seat}", each.deck) for seat, each in enumerate(rules.sets)]
    return "\n".join([*lines, ""])


def of_view(view: View, told: int) -> str:
    """All but the `told` exchanges that the bot has heard of."""
    lines = [
        f"exchange {_id(mine)} {_id(theirs)} {outcome} {life[0]} {life[1]}"
        for mine, theirs, outcome, life in view.history[told:]
    ]
    lines.append(f"turn {view.turn}")
    for who, side in (("me", view.me), ("opponent", view.opponent)):
        lines += [
            f"{who} {side.life} {side.hand_size} {side.deck_size} {side.banned or NONE}",
            _cards(f"{who}-discards", side.discards),
            _cards(f"{who}-known", side.known),
            _cards(f"{who}-unseen", side.unseen),
        ]
    lines += [_cards("deck", view.deck), _cards("hand", view.hand)]
    if view.result:
        return "\n".join([*lines, f"over {view.result}\n"])
    return "\n".join([*lines, _cards("legal", view.legal), "choose\n"])


def exchange_in(values: str, kinds: Mapping[str, Card]) -> Exchange:
    mine, theirs, outcome, life, other_life = values.split()
    return Exchange(kinds.get(mine), kinds.get(theirs), outcome, (int(life), int(other_life)))


def view_in(
    said: Mapping[str, str], rules: Rules, kinds: Mapping[str, Card], history: Iterable[Exchange]
) -> View:
    """`said` has the values of the latest line with each word."""

    def cards(word: str) -> tuple[Card, ...]:
        return tuple(map(kinds.__getitem__, said.get(word, "").split()))

    def side(who: str) -> Side:
        life, hand_size, deck_size, banned = said[who].split()
        return Side(
            int(life),
            int(hand_size),
            int(deck_size),
            cards(f"{who}-discards"),
            None if banned == NONE else banned,
            cards(f"{who}-known"),
            cards(f"{who}-unseen"),
        )

    return View(
        int(said["turn"]),
        rules,
        cards("hand"),
        cards("legal"),
        cards("deck"),
        tuple(history),
        said.get("over"),
        side("me"),
        side("opponent"),
    )


def _cards(word: str, cards: Iterable[Card]) -> str:
    return " ".join([word, *[card.id for card in cards]])


def _id(card: Card | None) -> str:
    return card.id if card else NONE


def _word(value: object) -> str:
    return NONE if value is None else str(int(value) if isinstance(value, bool) else value)
