"""Cards in plain words to train on. They are drawn from the tables of wordings, so all come up."""

from random import Random

from littlegames.mindreader import Card
from littlegames.mindreader.cards import Action, Clause, Condition, Trigger, make_card
from littlegames.mindreader.cards.clauses import ACTIONS, BANS, CONDITIONS, KEYWORDS, TRIGGERS

# How often a designer might use an action. Any that is not listed has 1.
POPULARITY = {Action.DAMAGE: 2.0, Action.HEAL: 1.5, Action.DRAW: 1.5, Action.NOTHING: 0.0}
POPULARITY |= {Action.SHIELD: 1.5, Action.POWER: 1.3, Action.POISON: 1.5, Action.PROBE: 0.5}
POPULARITY |= {Action.DISCARD_HAND: 0.3, Action.DAMAGE_PER_DISCARD: 0.3, Action.STEAL: 0.6}
POPULARITY |= dict.fromkeys(BANS.values(), 0.5)
COSTS = (Action.LOSE_LIVES, Action.DISCARD, Action.DISCARD_HAND)
DRAWBACKS = (*COSTS, Action.SLOW, Action.NO_RETURN)  # A card with one gets a larger blow.
LEANINGS = [0.02, 0.02, 0.3, 1, 1, 2, 4]  # how many times as often a themed set has an action

Theme = dict[Action, float]


def new_theme(rng: Random) -> Theme:
    """A weight for each action. Most sets lean on a few."""
    leanings = LEANINGS if rng.random() < 0.7 else [1]
    return {action: POPULARITY.get(action, 1.0) * rng.choice(leanings) for action in ACTIONS}


def text_card(rng: Random, name: str, card_type: str, strength: float, theme: Theme) -> Card:
    """A random card with a few clauses. `strength` scales its lives and counters."""
    while True:
        extras = rng.choices(list(theme), list(theme.values()), k=rng.choice([0, 1, 1, 1, 1, 2, 2]))
        clauses = [each for action in extras for each in _clauses(rng, action, strength)]
        has_drawback = any(clause.action in DRAWBACKS for clause in clauses)
        if rng.random() < (0.15 if card_type == "block" else 0.88):
            blow, bonus = rng.choice([1, 1, 1, 2, 2, 2, 3]), rng.choice([0, 1, 2, 2])
            if has_drawback:
                blow += bonus
            clauses.insert(0, Clause(Action.DAMAGE, max(1, min(20, round(strength * blow)))))
        try:
            return make_card(name, card_type, clauses=tuple(clauses))
        except ValueError:  # It had two bans, say, or was a fast block.
            continue


def _clauses(rng: Random, action: Action, strength: float) -> list[Clause]:
    if action in KEYWORDS:
        return [Clause(action)]
    most = ACTIONS[action].most
    if most >= 20:
        amount = max(1, round(strength * rng.choice([1, 1, 2, 2, 2, 3, 3, 4])))
    else:
        amount = rng.choice([1, 1, 1, 1, 2, 2, 3, 5])
    clause = Clause(action, min(amount, most))
    if action in COSTS and rng.random() < 0.6:
        clause = clause._replace(trigger=Trigger.ALWAYS)
    elif rng.random() < 0.22:
        clause = clause._replace(trigger=rng.choice(list(TRIGGERS)))
    if rng.random() < 0.22:
        condition: Condition = rng.choice(list(CONDITIONS))
        threshold = min(rng.randint(2, 7), CONDITIONS[condition].most)
        clause = clause._replace(condition=condition, threshold=threshold)
    if action == Action.DAMAGE_PER_DISCARD:  # It would count nothing without discards.
        return [clause, *_clauses(rng, rng.choice([Action.DISCARD, Action.DISCARD_HAND]), strength)]
    return [clause]
