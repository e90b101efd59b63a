"""A case for each wording, step and ruling of card text, worked out by hand from the rules.

The engine and the kernel share `resolve`, so comparing them cannot show that it is right.

Every case starts from the same position, in which a letter stands for a card. I hold "aaa" and play
M, with "bbbbbb" in my deck and "cc" in my discards. They hold "xxx" and play T, with "yyyyyy" and
"zz". A case gives what differs from `BEFORE`, and then everything that the exchange changes besides
discarding the two played cards. Each pile holds one kind, so chance cannot alter the result.
"""

from random import Random
from typing import NamedTuple

import pytest
from helpers import card

from littlegames.mindreader import Game, Player, RandomChance, Rules
from littlegames.mindreader.cards import Trigger, read_text
from littlegames.mindreader.cards.clauses import ACTIONS, CONDITIONS, TRIGGERS

PILES = ("hand", "deck", "discards")
NUMBERS = {"life": 10, "shield": 0, "power": 0, "poison": 0, "banned": None, "known": ""}
BEFORE = (
    NUMBERS | {"hand": "aaa", "deck": "bbbbbb", "discards": "cc"},
    NUMBERS | {"hand": "xxx", "deck": "yyyyyy", "discards": "zz"},
)
FILLERS = {letter: card(letter, "attack") for letter in "abcxyz"}


class Case(NamedTuple):
    mine: str  # a type and a text, as in "attack: 2 damage"
    theirs: str | None
    after: dict  # Keys such as "life" are mine, and those such as "their_life" are theirs.
    before: dict
    last: tuple[str, str] | None  # the types that the two played in the turn before
    tie_effects: bool


def case(mine, theirs, before=None, last=None, tie_effects=False, **after):
    return Case(mine, theirs, after, before or {}, last, tie_effects)


def wins(text, before=None, last=None, **after):
    return case(f"attack: {text}", "throw:", before, last, **after)


def loses(text, before=None, **after):
    return case(f"attack: {text}", "block: does not return", before, **after)


def ties(text, before=None, **after):
    return case(f"attack: {text}", "attack:", before, **after)


def both_land(mine, theirs, before=None, **after):
    return case(f"attack: {mine}", f"attack: {theirs}", before, tie_effects=True, **after)


NOTHING_LEFT = {"their_hand": "", "their_deck": ""}
ALL_BANNED = {"their_banned": "attack"}
RETURNED = {"hand": "aaaM", "known": "M", "discards": "cc"}
STOLE = {"hand": "aaaT", "known": "T", "their_discards": "zz"}
ALL_IN = "1 damage, +1 per 2 cards discarded; win, lose or tie, discard your hand"
SHOW = "1 damage; if it ties, 2 damage; if it loses, 4 damage"

TRIGGER_CASES = [
    wins(SHOW, their_life=9),
    ties(SHOW, their_life=8),
    loses(SHOW, their_life=6),
    both_land(SHOW, "", their_life=7),
    case(f"attack: {SHOW}", None, ALL_BANNED, their_life=9),
    case(f"block: {SHOW}", "block:", their_life=8),
    case(f"block: {SHOW}", "block:", tie_effects=True, their_life=8),
    case(f"block: {SHOW}", "throw:", their_life=6),
    case(f"block: {SHOW}", "attack:", their_life=9, **RETURNED),
    case(f"block: {SHOW}", None, ALL_BANNED, **RETURNED),
    *(how("win, lose or tie, 3 damage", their_life=7) for how in (wins, ties, loses)),
    both_land("win, lose or tie, 3 damage", "", their_life=7),
    case("block: win, lose or tie, gain 1 life", None, ALL_BANNED, life=11, **RETURNED),
]
CONDITION_CASES = [
    wins("if you have fewer lives, 1 damage", {"life": 9}, their_life=9),
    wins("if you have fewer lives, 1 damage"),
    wins("if you have fewer lives, 1 damage", {"life": 11}),
    wins("if you have more lives, 1 damage", {"life": 11}, their_life=9),
    wins("if you have more lives, 1 damage"),
    wins("if you have more lives, 1 damage", {"life": 9}),
    wins("if you have 4 lives or fewer, 1 damage", {"life": 4}, their_life=9),
    wins("if you have 4 lives or fewer, 1 damage", {"life": 5, "their_life": 4}),
    wins("if opponent has 4 lives or fewer, 1 damage", {"their_life": 4}, their_life=3),
    wins("if opponent has 4 lives or fewer, 1 damage", {"their_life": 5, "life": 4}),
    loses("if it loses, if you have fewer lives, 1 damage", {"life": 9}, their_life=9),
    loses("if it loses, if you have fewer lives, 1 damage"),
    wins("if it loses, if you have fewer lives, 1 damage", {"life": 9}),
    *(
        wins(
            "if you won the last exchange, 1 damage; if you lost the last exchange, 2 damage;"
            "if you tied the last exchange, 4 damage",
            last=last,
            their_life=life,
        )
        for last, life in [
            (None, 10),
            (("attack", "throw"), 9),
            (("throw", "attack"), 8),
            (("throw", "throw"), 6),
        ]
    ),
    *(
        wins(
            "if you played an attack last turn, 1 damage;"
            "if you played a block last turn, 2 damage;"
            "if you played a throw last turn, 4 damage",
            last=last,
            their_life=life,
        )
        for last, life in [
            (None, 10),
            (("attack", "throw"), 9),
            (("block", "throw"), 8),
            (("throw", "attack"), 6),
            ((None, "attack"), 10),
        ]
    ),
    wins("if you lost the last exchange, 1 damage", last=(None, "attack"), their_life=9),
]
ACTION_CASES = [
    wins("no effect"),
    wins("12 damage", their_life=-2),
    wins("gain 3 lives", life=13),
    wins("lose 3 lives", life=7),
    wins(ALL_IN, their_life=8, hand="", discards="ccaaaM"),
    loses(ALL_IN, hand="", discards="ccaaaM"),
    wins("+1 per card discarded"),
    wins("gain 3 shield", shield=3),
    wins("gain 3 power", power=3),
    wins("opponent gains 3 poison", their_poison=3),
    wins("draw 2 cards", hand="aaabb", deck="bbbb"),
    wins("discard 2 random cards", hand="a", discards="ccaaM"),
    wins("discard your hand", hand="", discards="ccaaaM"),
    loses("discard your hand"),
    wins("take 2 random cards from your discards", hand="aaacc", known="cc", discards="M"),
    wins("opponent discards 2 random cards", their_hand="x", their_discards="zzxxT"),
    wins("opponent discards 2 cards from their deck", their_deck="yyyy", their_discards="zzyyT"),
    wins("take 2 random cards from opponent's hand", hand="aaaxx", known="xx", their_hand="x"),
    wins("the opposing card joins your hand", **STOLE),
    loses("if it loses, the opposing card joins your hand", **STOLE),
    case("attack: the opposing card joins your hand", None, ALL_BANNED),
    wins("see opponent's hand", their_known="xxx"),
    wins("opponent may not attack next turn", their_banned="attack"),
    wins("opponent may not block next turn", their_banned="block"),
    loses("if it loses, opponent may not throw next turn", their_banned="throw"),
    wins("returns", **RETURNED),
    loses("returns"),
    loses("if it loses, returns", **RETURNED),
    wins("returns; win, lose or tie, returns", **RETURNED),
    case("block: does not return; gain 1 life", "attack:", life=11),
    case("block: does not return", None, ALL_BANNED),
    case("block: if it ties, returns", "block:", **RETURNED),
]
SPEED_CASES = [
    *(
        case(f"{kind}: 1 damage; {quicker}", f"{kind}: 2 damage; {slower}", None, None, rule, **hit)
        for kind in ("attack", "throw")
        for quicker, slower in [("fast", ""), ("fast", "slow"), ("", "slow")]
        for rule in (False, True)
        for hit in [{"their_life": 9}]
    ),
    case("attack: 1 damage; fast", "attack: 1 damage; fast"),
    case("throw: 1 damage; slow", "throw: 1 damage; slow"),
    both_land("1 damage; slow", "2 damage; slow", their_life=9, life=8),
    case("attack: 1 damage; slow", "throw: 2 damage; fast", their_life=9),
    loses("1 damage; fast"),
    ties(f"{SHOW}; slow", their_life=6),
]
COUNTER_CASES = [
    wins("2 damage", {"their_shield": 3}, their_shield=1),
    wins("5 damage", {"their_shield": 3}, their_shield=0, their_life=8),
    wins("lose 2 lives", {"shield": 3}, life=8),
    wins("", {"shield": 3, "poison": 2}, life=9, poison=1),
    wins("2 damage", {"power": 3}, power=0, their_life=5),
    wins("2 damage", {"power": 3, "their_shield": 9}, power=0, their_shield=4),
    loses("if it loses, 1 damage", {"power": 3}, power=0, their_life=6),
    loses("2 damage", {"power": 3}),
    wins("lose 1 life", {"power": 3}, life=9),
    ties("", {"poison": 1, "their_poison": 5}, life=9, poison=0, their_life=9, their_poison=4),
    case("attack:", None, ALL_BANNED | {"their_poison": 2}, their_life=9, their_poison=1),
    wins("gain 5 shield; gain 20 power", {"shield": 18, "power": 1}, shield=20, power=20),
    wins("opponent gains 20 poison; opponent gains 20 poison", their_poison=20),
    wins("opponent gains 5 poison", {"their_poison": 20}, their_life=9),
]
STEP_CASES = [
    # 1. Conditions read the game as the cards were shown, and bans lapse.
    wins("lose 7 lives; if you have 4 lives or fewer, 1 damage", life=3),
    wins("7 damage; if opponent has 4 lives or fewer, 1 damage", their_life=3),
    both_land("3 damage", "if you have fewer lives, 5 damage", their_life=7),
    wins("", {"banned": "throw", "their_banned": "block"}),
    # 2. Only a player's own discards count, and they come before draws and returns.
    wins("+1 per card discarded; discard 2 random cards", their_life=8, hand="a", discards="ccaaM"),
    wins(
        "+1 per card discarded; discard a random card; discard your hand",
        their_life=7,
        hand="",
        discards="ccaaaM",
    ),
    both_land(
        "+1 per card discarded", "opponent discards 2 random cards", hand="a", discards="ccaaM"
    ),
    wins(
        "draw a card; returns; discard your hand",
        hand="bM",
        known="M",
        deck="bbbbb",
        discards="ccaaa",
    ),
    # 3. One blow, which power joins once if it is above 0. Nobody is out before the end.
    wins("1 damage; 2 damage", {"power": 2}, power=0, their_life=5),
    wins("+1 per 9 cards discarded; discard your hand", {"power": 2, "hand": ""}),
    wins(
        "+1 per card discarded; discard a random card",
        {"power": 2},
        power=0,
        their_life=7,
        hand="aa",
        discards="ccaM",
    ),
    both_land("gain 5 lives; lose 1 life", "12 damage", {"poison": 1}, life=1, poison=0),
    # 4. New counters and bans count from the next turn.
    both_land("gain 3 shield", "2 damage", life=8, shield=3),
    both_land("gain 5 shield", "4 damage", {"shield": 19}, shield=20),
    wins("gain 3 power; 1 damage", {"power": 2}, power=3, their_life=7),
    wins("opponent gains 2 poison", {"their_poison": 1}, their_life=9, their_poison=2),
    wins("opponent may not block next turn", {"their_banned": "block"}, their_banned="block"),
    # 5. A card that is taken does not return, though it acts. Played cards are not yet discards.
    both_land("the opposing card joins your hand", "returns; 2 damage", life=8, **STOLE),
    both_land(
        "the opposing card joins your hand",
        "the opposing card joins your hand",
        discards="cc",
        their_hand="xxxM",
        their_known="M",
        **STOLE,
    ),
    case("attack: if it loses, the opposing card joins your hand", "block:", **STOLE),
    wins("take a random card from your discards", {"discards": ""}),
    wins(
        "take 5 random cards from your discards; discard your hand", {"discards": ""}, known="aaa"
    ),
    # 6. The opponent loses cards after their gains: from the deck, discarded, and then taken.
    both_land(
        "opponent discards 5 cards from their deck",
        "draw 2 cards",
        their_hand="xxxyy",
        their_deck="",
        their_discards="zzyyyyT",
    ),
    both_land(
        "opponent discards a random card",
        "draw a card",
        {"their_hand": ""},
        their_deck="yyyyy",
        their_discards="zzyT",
    ),
    both_land(
        "take a random card from opponent's hand",
        "returns",
        {"their_hand": ""},
        **STOLE,
    ),
    both_land(
        "opponent discards 5 random cards",
        "take 5 random cards from your discards",
        their_hand="",
        their_discards="zzxxxT",
    ),
    wins(
        "take 2 random cards from opponent's hand; opponent discards 2 random cards",
        hand="aaax",
        known="x",
        their_hand="",
        their_discards="zzxxT",
    ),
    both_land(
        "take 5 random cards from opponent's hand",
        "take 5 random cards from opponent's hand",
        hand="xxx",
        known="xxx",
        their_hand="aaa",
        their_known="aaa",
    ),
    both_land(
        "take 3 random cards from opponent's hand",
        "opponent discards 5 random cards",
        hand="xxx",
        known="xxx",
        discards="ccaaaM",
        their_hand="",
    ),
    # 7. A look shows the hand as the exchange leaves it.
    both_land(
        "see opponent's hand",
        "draw a card; take a random card from opponent's hand",
        hand="aa",
        their_hand="axxxy",
        their_known="axxxy",
        their_deck="yyyyy",
    ),
]
RULING_CASES = [
    # An action takes as many cards as there are, and an unpaid cost does not stop the card.
    wins("draw 5 cards", {"deck": "b"}, hand="aaab", deck=""),
    wins("discard 5 random cards; 2 damage", their_life=8, hand="", discards="ccaaaM"),
    wins("discard 5 random cards; +1 per card discarded", their_life=7, hand="", discards="ccaaaM"),
    wins("lose 20 lives; 2 damage", life=-10, their_life=8),
    wins("opponent discards a random card; take a random card from opponent's hand", NOTHING_LEFT),
    wins("opponent discards 5 cards from their deck", NOTHING_LEFT),
    # No card returns against an opponent who played nothing and has no cards left.
    case("block:", None, NOTHING_LEFT),
    case("attack: win, lose or tie, returns; 1 damage", None, NOTHING_LEFT, their_life=9),
    case("attack: returns", None, {"their_hand": ""}, **RETURNED),
    case("attack: returns", None, ALL_BANNED | {"their_deck": ""}, **RETURNED),
    case("block:", "attack:", NOTHING_LEFT, **RETURNED),
]
CASES = [
    *(*TRIGGER_CASES, *CONDITION_CASES, *ACTION_CASES, *SPEED_CASES),
    *(*COUNTER_CASES, *STEP_CASES, *RULING_CASES),
]


def made(name, written):
    return written and card(name, *written.split(":"))


def sides_of(changes):
    mine = {key: value for key, value in changes.items() if not key.startswith("their_")}
    theirs = {key.removeprefix("their_"): changes[key] for key in changes.keys() - mine.keys()}
    return mine, theirs


def in_seats(pair, seat):
    return pair[::-1] if seat else pair


def game_after(last, seat, tie_effects):
    """A game with the turn before already played. It stops after one more, so nothing is drawn."""
    rules = Rules(tie_effects=tie_effects, max_turns=2 if last else 1)
    game = Game(rules, (Player("Ann"), Player("Bob")), RandomChance(Random(1)))
    if last:
        earlier = in_seats([kind and card("Earlier", kind) for kind in last], seat)
        for player, played in zip(game.players, earlier, strict=True):
            player.hand[:] = [played] if played else []
        game.step(*earlier)
    return game


def arrange(player, state, played):
    player.start(state["life"], [])
    player.counters = state["shield"], state["power"], state["poison"]
    player.banned = state["banned"]
    for pile in PILES:
        getattr(player, pile)[:] = [FILLERS[letter] for letter in state[pile]]
    player.hand[:] = sorted([*player.hand, played] if played else player.hand)


def state_of(player):
    side = player.side()
    piles = {pile: getattr(player, pile) for pile in PILES} | {"known": side.known}
    letters = {key: "".join(each.name for each in pile) for key, pile in piles.items()}
    return in_order({key: getattr(side, key) for key in NUMBERS} | letters)


def in_order(state):
    return state | {pile: "".join(sorted(state[pile])) for pile in (*PILES, "known")}


@pytest.mark.parametrize("seat", [0, 1])
@pytest.mark.parametrize("given", CASES, ids=lambda each: f"{each.mine} v {each.theirs}")
def test_an_exchange_goes_as_the_rules_say(given, seat):
    game = game_after(given.last, seat, given.tie_effects)
    players, played = in_seats(game.players, seat), (made("M", given.mine), made("T", given.theirs))
    expected = []
    for player, its_card, usual, before, after in zip(
        players, played, BEFORE, sides_of(given.before), sides_of(given.after), strict=True
    ):
        start = usual | before
        arrange(player, start, its_card)
        discards = start["discards"] + (its_card.name if its_card else "")
        expected.append(in_order(start | {"banned": None, "discards": discards} | after))
    game.step(*in_seats(played, seat))
    assert [state_of(player) for player in players] == expected


def test_every_wording_has_a_case():
    clauses = [clause for each in CASES for clause in read_text(each.mine.split(":")[1])]
    assert {clause.action for clause in clauses} == set(ACTIONS)
    assert {clause.condition for clause in clauses} >= set(CONDITIONS)
    assert {clause.trigger for clause in clauses} == {Trigger.LANDS, *TRIGGERS}
