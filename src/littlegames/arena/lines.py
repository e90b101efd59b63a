"""Rules and views as the lines that docs/bots.md describes, and back again."""

from collections.abc import Iterable, Mapping

from littlegames.mindreader import Card, Exchange, Rules, Side, View
from littlegames.mindreader.cards import Clause
from littlegames.records.mindreader import house_rules_of

NONE = "-"  # stands for no card or no value; no id is a bare hyphen


def of_rules(rules: Rules) -> str:
    lines = [f"rule {name} {_word(value)}" for name, value in house_rules_of(rules).items()]
    for card in rules.kinds:
        lines += [
            f"card {card.id} {card.type} {' '.join(map(_word, card.figures))}",
            f"name {card.id} {' '.join(card.name.split())}",
            f"text {card.id} {' '.join(card.text.split())}",
            *(f"clause {card.id} {_parts_of(clause)}" for clause in card.clauses),
        ]
    lines += [_cards(f"set {seat}", each.deck) for seat, each in enumerate(rules.sets)]
    return "\n".join([*lines, ""])


def of_view(view: View, told: int) -> str:
    """A view as lines, without the first `told` exchanges, which the bot has been sent."""
    lines = [
        f"exchange {_id(mine)} {_id(theirs)} {outcome} {life[0]} {life[1]}"
        for mine, theirs, outcome, life in view.history[told:]
    ]
    lines.append(f"turn {view.turn}")
    for who, side in (("me", view.me), ("opponent", view.opponent)):
        lines += [
            f"{who} {side.life} {side.hand_size} {side.deck_size} {side.banned or NONE}",
            f"counters {who} {' '.join(map(str, side.counters))}",
            _cards(f"{who}-discards", side.discards),
            _cards(f"{who}-known", side.known),
            _cards(f"{who}-unseen", side.unseen),
        ]
    lines += [_cards("deck", view.deck), _cards("hand", view.hand)]
    if view.result:
        return "\n".join([*lines, f"over {view.result}\n"])
    return "\n".join([*lines, _cards("legal", view.legal), "choose\n"])


def split(line: str) -> tuple[str, str]:
    """What a line tells of, such as "turn" or "counters me", and its values."""
    words = line.rstrip().split(" ")
    subject = 2 if words[0] == "counters" else 1
    return " ".join(words[:subject]), " ".join(words[subject:])


def exchange_in(values: str, kinds: Mapping[str, Card]) -> Exchange:
    mine, theirs, outcome, life, other_life = values.split()
    return Exchange(kinds.get(mine), kinds.get(theirs), outcome, (int(life), int(other_life)))


def view_in(
    said: Mapping[str, str], rules: Rules, kinds: Mapping[str, Card], history: Iterable[Exchange]
) -> View:
    """`said` has the latest values of each kind of line, as `split` gives them."""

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
            *map(int, said[f"counters {who}"].split()),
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


def _parts_of(clause: Clause) -> str:
    """A clause as five words, such as "loses low-lives 4 damage 2", which is easy to parse."""
    condition = clause.condition.name if clause.condition else NONE
    parts = clause.trigger.name, condition, clause.threshold, clause.action.name, clause.amount
    return " ".join(map(str, parts)).lower().replace("_", "-")


def _cards(word: str, cards: Iterable[Card]) -> str:
    return " ".join([word, *[card.id for card in cards]])


def _id(card: Card | None) -> str:
    return card.id if card else NONE


def _word(value: object) -> str:
    return NONE if value is None else str(int(value) if isinstance(value, bool) else value)
