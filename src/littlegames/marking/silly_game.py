"""Trying a student's record of the Silly Card Game."""

import json
from math import exp, lgamma

from littlegames.records import Record, silly
from littlegames.records.reading import rules_in
from littlegames.silly import GameModel

from .class_rules import ClassRules, tell_differences
from .recorded import Advance, Deal, Fault, RecordedGame
from .silly_variations import MISTAKES, READINGS, RecordedModel
from .variations import Variations, engine_with

MOST_TURNS_TRIED = 100_000  # under a variation, which may make a game all but endless


class SillyGame(RecordedGame):
    """A Silly record. With no `class_rules`, it may have any house rules."""

    readings, mistakes = READINGS, MISTAKES

    def __init__(self, record: Record, class_rules: ClassRules | None) -> None:
        wanted = (class_rules or ClassRules()).silly
        stated = rules_in(record, wanted)
        self.record = record
        self.other_rules = tell_differences(stated, wanted)
        self._rules = GameModel.check_rules(**{**wanted, **stated})

    def deal(self) -> Deal | None:
        if not isinstance(deck := self.record.get("deck"), list):
            return None
        ranks, copies = self._rules["ranks"], self._rules["copies"]
        log_of_orders = lgamma(ranks * copies + 1) - ranks * lgamma(copies + 1)
        return Deal(json.dumps(deck), exp(-log_of_orders))

    def is_blank(self) -> bool:
        return self.record.get("result") is None and not self.record.get("plays")

    def fault(self, variations: Variations = (), advance: Advance | None = None) -> Fault | None:
        rules = self._rules | {name: n for each in variations for name, n in each.rules.items()}
        most_turns = self._most_turns() if variations else None
        turns = 0
        try:
            model = engine_with(variations, RecordedModel)(silly.deck_in(self.record), **rules)
            model.plays = self.record.get("plays") or ()
            for turns in silly.checked_turns(self.record, model):
                if most_turns is not None and turns > most_turns:
                    raise ValueError(
                        f"turn {turns}: the result says that the game is over, but it goes on"
                    )
                if advance and turns % silly.TURNS_A_BATCH == 0:
                    advance(0)
        except ValueError as error:
            return Fault(turns, str(error))
        return None

    def _most_turns(self) -> int:
        result = self.record.get("result")
        claimed = result.get("turns") if isinstance(result, dict) else None
        return min(claimed, MOST_TURNS_TRIED) if isinstance(claimed, int) else MOST_TURNS_TRIED
