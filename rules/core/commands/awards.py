"""Awarding points that a sheet can spend on attributes and skills."""

from typing import NamedTuple

from rules import limits
from rules.core.model.combatant import Combatant
from rules.core.model.command import Command
from rules.core.model.events import Reported
from rules.core.model.labels import LabelKind
from rules.core.protocol.action import Action
from rules.core.protocol.keys import Track, lasting_track
from rules.core.protocol.plan import Plan
from rules.core.protocol.transaction import Transaction
from rules.core.syntax.common import GROUP, SHEET
from rules.core.syntax.numbers import Number
from rules.core.syntax.param import Params
from rules.text import Refusal, Text, Word, msg

AWARD = Word("award", "наградить")
AWARD_LABEL = LabelKind("award")


class Award(NamedTuple):
    """A kind of point that sheets spend: how `award` names it, and the track that counts those awarded."""

    param: Number
    track: Track[int]

    @classmethod
    def named(cls, word: Word, total: Word, hint: Text) -> "Award":
        track = lasting_track(total.id, total, hint, from_play=False)
        return cls(Number(word, hint, -limits.FIELD, limits.FIELD), track)

    def of(self, who: Combatant) -> int:
        return self.track.of(who)


ATTRIBUTE_AWARD = Award.named(
    Word("attributes", "характеристики"),
    Word("awarded-attributes", "награда-характеристики"),
    msg("attribute points beyond the usual"),
)
SKILL_AWARD = Award.named(
    Word("skills", "навыки"),
    Word("awarded-skills", "награда-навыки"),
    msg("skill points or slots beyond the usual"),
)


def award_row(*awards: Award) -> Action:
    def award(tx: Transaction, command: Command, plan: Plan) -> None:
        given = [one for one in awards if one.param.given(command)]
        if not given:
            raise Refusal(msg("Say what to award, such as attributes=1."))
        for who in GROUP.among(tx.state, command):
            for one in given:
                total = min(max(0, one.of(who) + one.param.of(command)), limits.NUMBER)
                tx.emit(Reported(AWARD_LABEL.of(one.param.id), total - one.of(who), who.id))
                tx.set_tracks(who.id, {one.track: total})

    params: Params = (GROUP, *(one.param for one in awards))
    return Action(AWARD, SHEET, msg("Award points to spend on a sheet"), params, handler=award)
