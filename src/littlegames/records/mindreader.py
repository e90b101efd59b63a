"""Records of the Mind Reading Card Game: every draw and every choice."""

from collections import deque
from collections.abc import Callable, Mapping, Sequence
from dataclasses import fields
from typing import Any, NamedTuple

from littlegames.mindreader import Bot, Card, Chance, Game, Player, RandomChance, Rules, Turn, View
from littlegames.mindreader.card_set import CLASSIC
from littlegames.mindreader.cards import find_card
from littlegames.mindreader.events import PICKED_BY_CHANCE
from littlegames.support.errors import blame

from .listed_cards import classic_shape, list_cards, needs_format_3, sets_in
from .reading import (
    FORMAT,
    FORMAT_WITH_CARDS,
    FORMAT_WITH_TEXT,
    Record,
    check_result,
    expect,
    names_in,
    pair,
    rules_in,
)


def house_rules_of(rules: Rules) -> dict[str, Any]:
    """The settings that are numbers or switches: all but the cards."""
    return {each.name: getattr(rules, each.name) for each in fields(Rules) if each.name != "cards"}


def arguments_of(rules: Rules) -> dict[str, Any]:
    """The arguments that make these `Rules` again. A set replaces basics and specials."""
    settings = house_rules_of(rules)
    if rules.cards == CLASSIC:
        return settings
    return {name: settings[name] for name in RULES_WITH_CARDS} | {"cards": rules.cards}


def house_rules_in(arguments: Mapping[str, Any]) -> dict[str, Any]:
    """The arguments of `Rules` without the cards, which JSON cannot hold."""
    return {name: value for name, value in arguments.items() if name != "cards"}


DEFAULT_RULES = house_rules_of(Rules())
RULES_WITH_CARDS = [name for name in DEFAULT_RULES if name not in ("basics", "specials")]
PLAYERS = ("the first player", "the second player")
Kinds = Mapping[str, Card]  # a game's cards, by id


class TurnNotes(NamedTuple):
    """What a record keeps of a turn. Each field has an item for each seat, and cards are ids."""

    played: list[str | None]
    moved: list[list[str]]  # the cards that chance took from the seat's piles, except draws
    life: list[int]


class RecordedChance:
    """Picks the cards that a record lists and, once it is played out, hands over to `then`."""

    def __init__(self, draws: Sequence[Sequence[Card]], then: Chance) -> None:
        self.draws = [deque(cards) for cards in draws]
        self.moved: list[deque[Card]] = [deque(), deque()]  # what this turn lists for each seat
        self.spare_draws = [0, 0]  # how many each seat may take beyond its list
        self.played_out = False
        self._then = then

    def draw(self, seat: int, deck: Sequence[Card]) -> Card:
        if not self.draws[seat]:
            self.spare_draws[seat] -= 1
            if self.spare_draws[seat] < 0 and not self.played_out:
                raise ValueError(f"{PLAYERS[seat]} must draw, but its draws have run out")
            return self._then.draw(seat, deck)
        card = self.draws[seat].popleft()
        if card not in deck:
            raise ValueError(f"{PLAYERS[seat]} draws {card.id}, but its deck has none left")
        return card

    def disarm(self, seat: int, hand: Sequence[Card]) -> Card:
        if self.played_out:
            return self._then.disarm(seat, hand)
        card = self._next_moved(seat)
        if card is None or card not in hand:
            lost = card.id if card else "nothing"
            raise ValueError(
                f"{PLAYERS[seat]} is disarmed of {lost}, but must lose a card it holds"
            )
        return card

    def pick(self, seat: int, pile: Sequence[Card]) -> Card:
        if self.played_out:
            return self._then.pick(seat, pile)
        card = self._next_moved(seat)
        if card is None:
            raise ValueError(f'"moved" lists too few cards for {PLAYERS[seat]}')
        if card not in pile:
            could_be = ", ".join(dict.fromkeys(each.id for each in pile))
            raise ValueError(
                f'"moved" lists {card.id} for {PLAYERS[seat]}, '
                f"but the card that moves next must be one of these: {could_be}"
            )
        return card

    def _next_moved(self, seat: int) -> Card | None:
        return self.moved[seat].popleft() if self.moved[seat] else None


def build(
    rules: Rules,
    names: Sequence[str],
    draws: list[list[str]],
    turns: list[TurnNotes],
    result: Record | None,
) -> Record:
    """Put the parts of a game together as a record, in the oldest format that can
    hold its cards.
    """
    head: Record = {"format": FORMAT, "game": "mindreader", "players": list(names)}
    settings = house_rules_of(rules)
    if (shape := classic_shape(rules)) and not (rules.flavors or rules.icons):
        head["rules"] = settings | shape
    else:
        head["format"] = FORMAT_WITH_TEXT if needs_format_3(rules) else FORMAT_WITH_CARDS
        head["rules"] = {name: settings[name] for name in RULES_WITH_CARDS}
        head["sets"] = [each.name for each in rules.sets]
        head["cards"] = list_cards(rules)
    entries = [_entry_of(turn, head["format"]) for turn in turns]
    return {**head, "draws": draws, "turns": entries, "result": result}


def _entry_of(turn: TurnNotes, version: int) -> Record:
    if version == FORMAT_WITH_TEXT:
        return turn._asdict()
    # With no text, the only card that chance moves is the one that a disarm takes.
    disarmed = [cards[0] if cards else None for cards in turn.moved]
    return {"played": turn.played, "disarmed": disarmed, "life": turn.life}


def rules_of(record: Record) -> Rules:
    """The house rules and the cards that a record was played with."""
    if record.get("format") in (FORMAT_WITH_CARDS, FORMAT_WITH_TEXT):
        return Rules(**rules_in(record, RULES_WITH_CARDS), cards=sets_in(record))
    return Rules(**rules_in(record, DEFAULT_RULES))


def record_of(game: Game) -> Record:
    """The record of a game, finished or not."""
    return build(
        game.rules,
        [player.name for player in game.players],
        [[card.id for card in player.drawn] for player in game.players],
        [notes_of(turn) for turn in game.turns],
        game.result._asdict() if game.result else None,
    )


def replay(
    record: Record,
    *,
    bots: Sequence[Bot | None] = (None, None),
    then: Chance | None = None,
    watch: Callable[[Game], None] = lambda game: None,
    rules: Rules | None = None,
    engine: type[Game] = Game,
) -> Game:
    """Play a record through the engine, and return the game, ready to go on with `then`.

    `watch` sees the game after the deal and after each turn. Give `rules` or `engine` to try the
    record under rules that are not its own.
    """
    rules = rules or rules_of(record)
    kinds = {card.id: card for card in rules.kinds}
    first, second = map(Player, names_in(record), bots)
    draws = _cards_by_seat(record.get("draws"), '"draws"', kinds)
    chance = RecordedChance(draws, then or RandomChance())
    entries = expect(record.get("turns"), list, '"turns"')
    result = record.get("result")
    resigned = isinstance(result, dict) and result.get("reason") == "resigned"
    # A record may stop short of the draw that begins its next turn.
    open_ended = result is None or resigned

    chance.spare_draws = [1, 1] if open_ended and not entries else [0, 0]
    with blame("the deal"):
        game = engine(rules, (first, second), chance)
    watch(game)
    for number, entry in enumerate(entries, 1):
        chance.spare_draws = [1, 1] if open_ended and number == len(entries) else [0, 0]
        with blame(f"turn {number}"):
            _play(game, chance, expect(entry, dict, "a turn"), kinds, record.get("format"))
        watch(game)
    for seat, unused in enumerate(chance.draws):
        if unused:
            raise ValueError(f"{PLAYERS[seat]} has {len(unused)} more draws than the game allows")
    if resigned and not game.result:
        winner = record["result"].get("winner")
        both = winner is None and "fault" in record  # as when two bots fail at once
        loser = 0 if winner == 1 else 1
        game.resign(None if both else loser)
    actual = game.result._asdict() if game.result else None
    if result is None and 0 in chance.spare_draws and actual and actual["reason"] == "no-plays":
        actual = None  # The game ended only because of a spare draw, which is not in the record.
    check_result(record, actual)
    chance.played_out = True
    return game


def views_in(record: Record) -> list[list[View]]:
    """Each seat's view at the deal and after each turn. A resignation adds one more."""
    moments: list[list[View]] = []
    game = replay(record, watch=lambda game: moments.append(list(game.views())))
    if game.result and game.result.reason == "resigned":
        moments.append(list(game.views()))
    return [[views[seat] for views in moments] for seat in (0, 1)]


def reads_in(record: Record) -> list[Record]:
    """`psychic`'s notes on the turns that were played. Malformed notes are skipped."""

    def is_read(entry: object) -> bool:
        match entry:
            case {"turn": int(turn), "expected": str(), "share": share, "hard": hard}:
                numbers = isinstance(share, int | float) and isinstance(hard, int | float)
                return numbers and 0 <= hard < share <= 1 and 1 <= turn <= len(record["turns"])
        return False

    reads = record.get("psychic_reads")
    return list(filter(is_read, reads)) if isinstance(reads, list) else []


def _play(game: Game, chance: RecordedChance, entry: Record, kinds: Kinds, version: object) -> None:
    if game.result:
        raise ValueError(f"the game had already ended ({game.result.reason})")
    played = [_card(card, kinds) for card in pair(entry.get("played"), '"played"')]
    for seat, card in enumerate(played):
        with blame(f"{PLAYERS[seat]}"):
            game.check(seat, card)
    # In an earlier format "moved" is an unknown key, which another program may use as it likes.
    has_moved = version == FORMAT_WITH_TEXT and "moved" in entry
    moved = (
        _cards_by_seat(entry["moved"], '"moved"', kinds) if has_moved else _disarmed(entry, kinds)
    )
    chance.moved = [deque(cards) for cards in moved]
    life = [expect(life, int, "a life") for life in pair(entry.get("life"), '"life"')]
    turns_before = len(game.turns)
    try:
        game.step(*played)
    except ValueError:
        # Report wrong lives first. A program that miscounts them may think that the game is over,
        # which would be why its record lists no further draw.
        if len(game.turns) > turns_before:
            _check_lives(game, life)
        raise
    for seat, unused in enumerate(chance.moved):
        if unused and has_moved:
            raise ValueError(f'"moved" lists too many cards for {PLAYERS[seat]}')
    if any(chance.moved):
        raise ValueError('"disarmed" lists a card, but that seat was not disarmed')
    _check_lives(game, life)


def _check_lives(game: Game, life: list[int]) -> None:
    if life != (actual := list(game.turns[-1].life)):
        raise ValueError(f'"life" is given as {life!s:.60}, but the rules give {actual}')


def _disarmed(entry: Record, kinds: Kinds) -> list[list[Card]]:
    disarmed = pair(entry.get("disarmed", [None, None]), '"disarmed"')
    return [[] if card is None else [_named(card, kinds)] for card in disarmed]


def notes_of(turn: Turn) -> TurnNotes:
    moved: list[list[str]] = [[], []]
    # A turn lists its events card by card. A record needs them in the order in which chance picked.
    for kind in PICKED_BY_CHANCE:
        for event in turn.events:
            if event.kind == kind:
                moved[event.seat] += [card.id for card in event.cards]
    return TurnNotes([card.id if card else None for card in turn.played], moved, list(turn.life))


def _cards_by_seat(value: object, key: str, kinds: Kinds) -> list[list[Card]]:
    seats = pair(value, key)
    with blame(key):
        listed = [expect(ids, list, "a seat's list") for ids in seats]
        return [[_named(card, kinds) for card in ids] for ids in listed]


def _card(value: object, kinds: Kinds) -> Card | None:
    return None if value is None else _named(value, kinds)


def _named(value: object, kinds: Kinds) -> Card:
    card_id = expect(value, str, "a card")
    if (card := kinds.get(card_id) or find_card(card_id, kinds.values())) is None:
        raise ValueError(f"there is no card {card_id[:24]!r}")
    return card
