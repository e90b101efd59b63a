"""What a card's clauses come to in one exchange.

This file alone knows what triggers, conditions and amounts mean. The engine and the simulator's
kernel apply the `Outcome`, and the computer reads it. Numba compiles these functions unchanged, so
they keep to whole numbers, loops and named tuples.
"""

from collections.abc import Sequence
from typing import NamedTuple

from .clauses import TYPES, Action, Clause, Condition, Trigger

ATTACK, BLOCK, THROW, NO_TYPE = range(4)
SLOW, PLAIN, FAST = -1, 0, 1
# How a card meets the opposing one. NO_EXCHANGE is the "last result" on the first turn.
WINS, TIES, LOSES, NO_EXCHANGE, TIES_AND_LANDS, UNOPPOSED = range(6)
COUNTERS = ("shield", "power", "poison")
MOST_OF_A_COUNTER = 20

# A script is a card written as whole numbers: these four, and then the fields of each `Clause`.
CARD_TYPE, SPEED, HAS_TRIGGER, LENGTH, FIRST_CLAUSE = range(5)
ACTION, AMOUNT, TRIGGER, CONDITION, THRESHOLD, CLAUSE_SIZE = range(6)


class Stats(NamedTuple):
    """One player as the cards are shown. Both players know all of this."""

    life: int
    hand: int  # how many cards they hold beside the one played
    shield: int
    power: int
    poison: int
    last_result: int  # WINS, TIES, LOSES or NO_EXCHANGE
    last_type: int  # of the card that they played last turn


class Outcome(NamedTuple):
    """All that one card does in one exchange. A yes-or-no field is 1 or 0.

    A field may ask for more cards than a pile holds. Only `discards` is already cut down to fit.
    """

    acted: int = 0  # how many clauses acted
    dormant: int = 0  # how many would have, but for their condition
    # Lives.
    strikes: int = 0  # whether any damage clause acted, even one that came to nothing
    damage: int = 0  # lives that the opponent loses, after power and shield
    absorbed: int = 0  # the opponent's shield that is used up
    power_spent: int = 0
    heal: int = 0
    lives_lost: int = 0
    # New counters, and the ban.
    shield: int = 0
    power: int = 0
    poison: int = 0  # for the opponent
    ban: int = NO_TYPE
    # Cards that move, in the order in which they do.
    discards: int = 0  # from the player's own hand
    discards_owed: int = 0  # how many random discards the clauses asked for
    discards_hand: int = 0  # whether the whole hand goes, so that no card is picked at random
    steals: int = 0  # whether the opposing card joins the hand
    returns: int = 0
    draws: int = 0
    recovers: int = 0  # from the player's discards to their hand
    burns: int = 0  # from the opponent's deck to their discards
    disarms: int = 0  # from the opponent's hand to their discards
    robs: int = 0  # from the opponent's hand to the player's
    probes: int = 0  # whether the player then sees the opponent's hand


NOTHING = Outcome()


def type_number(card_type: str | None) -> int:
    return TYPES.index(card_type) if card_type else NO_TYPE


def script_of(card_type: str | None, clauses: Sequence[Clause]) -> tuple[int, ...]:
    actions = {clause.action for clause in clauses}
    if Action.FAST in actions:
        speed = FAST
    elif Action.SLOW in actions:
        speed = SLOW
    else:
        speed = PLAIN
    has_trigger = any(clause.trigger != Trigger.LANDS for clause in clauses)
    numbers = [int(number) for clause in clauses for number in clause]
    return (type_number(card_type), speed, int(has_trigger), FIRST_CLAUSE + len(numbers), *numbers)


def meeting_of(
    card_type: int, speed: int, other_type: int, other_speed: int, tie_effects: bool
) -> int:
    """How a card meets another. NO_TYPE stands for playing no card, which loses."""
    if card_type == NO_TYPE:
        return LOSES
    if other_type == NO_TYPE:
        return UNOPPOSED
    if card_type != other_type:
        # Each type beats the one before it in ATTACK, BLOCK, THROW, and ATTACK beats the last.
        return WINS if card_type == (other_type + 1) % 3 else LOSES
    if speed != other_speed:
        return WINS if speed > other_speed else LOSES
    return TIES_AND_LANDS if tie_effects and card_type != BLOCK else TIES


def lands(meeting: int) -> bool:
    return meeting != TIES and meeting != LOSES


def result_of(meeting: int) -> int:
    """WINS, TIES or LOSES, as the next turn's conditions see this exchange."""
    if meeting == UNOPPOSED:
        return WINS
    return TIES if meeting == TIES_AND_LANDS else meeting


def is_triggered(trigger: int, action: int, card_type: int, meeting: int) -> bool:
    if trigger == Trigger.LANDS:
        # With no attack to block, a block only returns.
        if card_type == BLOCK and meeting == UNOPPOSED:
            return action == Action.RETURN
        return lands(meeting)
    if trigger == Trigger.LOSES:
        return meeting == LOSES
    if trigger == Trigger.TIES:
        return result_of(meeting) == TIES
    return trigger == Trigger.ALWAYS


def holds(condition: int, threshold: int, me: Stats, opponent: Stats) -> bool:
    match condition:
        case Condition.NONE:
            return True
        case Condition.FEWER_LIVES:
            return me.life < opponent.life
        case Condition.MORE_LIVES:
            return me.life > opponent.life
        case Condition.LOW_LIVES:
            return me.life <= threshold
        case Condition.OPPONENT_LOW_LIVES:
            return opponent.life <= threshold
        case Condition.WON_LAST:
            return me.last_result == WINS
        case Condition.LOST_LAST:
            return me.last_result == LOSES
        case Condition.TIED_LAST:
            return me.last_result == TIES
        case Condition.ATTACKED_LAST:
            return me.last_type == ATTACK
        case Condition.BLOCKED_LAST:
            return me.last_type == BLOCK
        case Condition.THREW_LAST:
            return me.last_type == THROW
    return False


def acts(
    scripts: Sequence[int], card: int, clause: int, meeting: int, me: Stats, opponent: Stats
) -> bool:
    """Whether a clause acts. `card` and `clause` are the places in `scripts` where they begin."""
    trigger, action = scripts[clause + TRIGGER], scripts[clause + ACTION]
    return is_triggered(trigger, action, scripts[card + CARD_TYPE], meeting) and holds(
        scripts[clause + CONDITION], scripts[clause + THRESHOLD], me, opponent
    )


def resolve(scripts: Sequence[int], card: int, meeting: int, me: Stats, opponent: Stats) -> Outcome:
    """What the card whose script begins at `scripts[card]` does, when `me` plays it."""
    if not (lands(meeting) or scripts[card + HAS_TRIGGER]):
        return NOTHING
    acted = dormant = strikes = blow = has_bonus = heal = lives_lost = shield = power = poison = 0
    discards_owed = discards_hand = steals = returns = draws = recovers = 0
    burns = disarms = robs = probes = 0
    ban = NO_TYPE
    clauses = range(card + FIRST_CLAUSE, card + scripts[card + LENGTH], CLAUSE_SIZE)
    for clause in clauses:
        action, amount = scripts[clause + ACTION], scripts[clause + AMOUNT]
        if not is_triggered(scripts[clause + TRIGGER], action, scripts[card + CARD_TYPE], meeting):
            continue
        if not holds(scripts[clause + CONDITION], scripts[clause + THRESHOLD], me, opponent):
            dormant += 1
            continue
        acted += 1
        match action:
            case Action.DAMAGE:
                strikes = 1
                blow += amount
            case Action.DAMAGE_PER_DISCARD:
                strikes = has_bonus = 1
            case Action.RETURN:
                returns = 1
            case Action.HEAL:
                heal += amount
            case Action.LOSE_LIVES:
                lives_lost += amount
            case Action.SHIELD:
                shield += amount
            case Action.POWER:
                power += amount
            case Action.POISON:
                poison += amount
            case Action.DRAW:
                draws += amount
            case Action.DISCARD:
                discards_owed += amount
            case Action.DISCARD_HAND:
                discards_hand = 1
            case Action.RECOVER:
                recovers += amount
            case Action.DISARM:
                disarms += amount
            case Action.BURN_DECK:
                burns += amount
            case Action.ROB:
                robs += amount
            case Action.STEAL:
                steals = 1
            case Action.PROBE:
                probes = 1
            case Action.BAN_ATTACK:
                ban = ATTACK
            case Action.BAN_BLOCK:
                ban = BLOCK
            case Action.BAN_THROW:
                ban = THROW

    discards = me.hand if discards_hand else min(discards_owed, me.hand)
    if has_bonus:  # The bonus is added last, since a clause that discards may come after it.
        for clause in clauses:
            is_bonus = scripts[clause + ACTION] == Action.DAMAGE_PER_DISCARD
            if is_bonus and acts(scripts, card, clause, meeting, me, opponent):
                blow += discards // scripts[clause + AMOUNT]
    power_spent = me.power if blow > 0 else 0
    absorbed = min(blow + power_spent, opponent.shield)
    return Outcome(
        acted=acted,
        dormant=dormant,
        strikes=strikes,
        damage=blow + power_spent - absorbed,
        absorbed=absorbed,
        power_spent=power_spent,
        heal=heal,
        lives_lost=lives_lost,
        shield=shield,
        power=power,
        poison=poison,
        ban=ban,
        discards=discards,
        discards_owed=discards_owed,
        discards_hand=discards_hand,
        steals=steals,
        returns=returns,
        draws=draws,
        recovers=recovers,
        burns=burns,
        disarms=disarms,
        robs=robs,
        probes=probes,
    )


def poison_cost(me: Stats) -> int:
    """The lives that poison takes in this exchange. The poison falls by as much."""
    return min(me.poison, 1)


def life_after(me: Stats, mine: Outcome, theirs: Outcome) -> int:
    return me.life - theirs.damage + mine.heal - mine.lives_lost - poison_cost(me)


def counters_after(me: Stats, mine: Outcome, theirs: Outcome) -> tuple[int, int, int]:
    """A player's `COUNTERS` once both cards have acted."""
    return (
        min(me.shield - theirs.absorbed + mine.shield, MOST_OF_A_COUNTER),
        min(me.power - mine.power_spent + mine.power, MOST_OF_A_COUNTER),
        min(me.poison - poison_cost(me) + theirs.poison, MOST_OF_A_COUNTER),
    )
