"""The parts that hints and reviews make their sentences of."""

from collections.abc import Mapping, Sequence

from rich.cells import cell_len

from littlegames.mindreader import Card
from littlegames.mindreader.cards import BEATS, Block
from littlegames.mindreader.wording import count

from ..outlook import Outlook, Reply

RARE = 0.01  # A smaller share of a mix is left out.
LONGEST_MIX = 135  # columns; with its label, two lines of a console


def percents(mix: Mapping[Card, float]) -> dict[Card, int]:
    """A mix in whole percents, likeliest first. They add up to 100, and none is 0."""
    common = {card: share for card, share in mix.items() if share >= RARE * sum(mix.values())}
    exact = {card: 100 * share / sum(common.values()) for card, share in common.items()}
    whole = {card: max(1, int(share)) for card, share in exact.items()}
    most_cheated = sorted(exact, key=lambda card: whole[card] - exact[card])
    for card in most_cheated[: 100 - sum(whole.values())]:
        whole[card] += 1
    return {card: whole[card] for card in sorted(exact, key=lambda card: -exact[card])}


def tell_mix(mix: Mapping[Card, float]) -> str:
    shares = list(percents(mix).items())
    named = [f"{card.label} {percent}%" for card, percent in shares]
    told = ", ".join(named)
    for others in range(2, len(shares)):
        if cell_len(told) <= LONGEST_MIX:
            break
        rest = sum(percent for _, percent in shares[-others:])
        told = ", ".join([*named[:-others], f"{others} others {rest}%"])
    return told


def listed(words: Sequence[str], last_link: str = "and") -> str:
    *first, last = words
    return f"{', '.join(first)} {last_link} {last}" if first else last


def one(card_type: str) -> str:
    return "an attack" if card_type == "attack" else f"a {card_type}"


def against(outlook: Outlook, replies: Sequence[Reply]) -> str:
    """Some of their replies, as in "against any throw or their Jab"."""
    groups = []
    for card_type in outlook.playable_types():
        possible = outlook.of_type(card_type)
        meant = [card for card in possible if card in replies]
        if meant == possible:
            groups.append(f"any {card_type} of theirs")
        elif meant:
            groups.append(f"some {card_type}s" if meant[1:] else f"their {meant[0].label}")
    ways = [f"against {listed(groups, 'or')}"] if groups else []
    if None in replies:
        ways.append("if they have no legal card")
    return ", or ".join(ways)


def gains(outlook: Outlook, card: Card) -> list[str]:
    """What a card does when it acts here, leaving out what would come to nothing."""
    view, damage = outlook.view, outlook.my_damage(card)
    said = []
    if isinstance(card, Block):
        stopped = max(map(outlook.their_damage, outlook.of_type(BEATS[card.type])), default=0)
        said.append(f"stops up to {stopped} damage" if stopped else "returns to your hand")
    if damage:
        said.append(f"deals {damage} damage")
    if card.figures.heal:
        said.append(f"gains {count(card.figures.heal, 'life', 'lives')}")
    if outlook.last_turn or damage >= view.opponent.life:
        return said
    if draws := min(card.figures.draw, len(view.deck)):
        said.append(f"draws {count(draws, 'card')}")
    if card.figures.ban:
        said.append(f"bans their {card.figures.ban}s")
    if outlook.replies != [None] and card.figures.steal:
        said.append("takes their card")
    keeps_hand = any(not prey.figures.all_in for prey in outlook.of_type(BEATS[card.type]))
    if view.opponent.hand_size > 1 and keeps_hand and card.figures.disarm:
        said.append("can cost them a card")
    if view.opponent.hand_size > len(view.opponent.known) and card.figures.probe:
        said.append("shows you their hand")
    return said


def payoff(outlook: Outlook, card: Card) -> str:
    """What a card does against the type that it beats, which they must be able to play."""
    does = listed(gains(outlook, card) or ["wins the exchange"])
    return f"{does} against {one(BEATS[card.type])}"


def unopposed(outlook: Outlook, card: Card) -> str:
    """What a card does when they have none to play."""
    if isinstance(card, Block):
        return f"{card.label} has nothing to block"
    return f"{card.label} {listed(gains(outlook, card) or ['wins the exchange'])}"
