"""The dialog that asks what a real die came to."""

from rules.core.protocol.system import system_of
from rules.dice.typed_faces import FacesRefused
from rules.text import Refusal, Text, dice_text, dotted, msg, spaced
from tracker.present.digest import leading_up_to
from tracker.present.terms import purpose_of
from tracker.session.answers import Answer, DieRequest
from tracker.session.session import Session
from tracker.ui.dialogs.ask import Ask
from tracker.ui.keymap import Hint
from tracker.ui.lines import paragraph
from tracker.ui.styles import Spans

# Each proposal plays the step from its start, so the dice that are left to the tracker go in batches.
_BATCH = (None,) * 100
_MOST_ROWS_OF_STORY = 4


class DieDialog(Ask[Answer | DieRequest], keys="die"):
    """Asks for a real die. Since one step can ask for many, it says which this is and what led to it."""

    def __init__(self, session: Session, request: DieRequest) -> None:
        need, self._session, self._request = request.need, session, request
        self._limits = {"low": need.dice.tallies[0], "high": need.dice.tallies[-1]}
        self._story = leading_up_to(need)
        rolls = msg("{owner} rolls {dice}", owner=need.owner, dice=dice_text(need.dice.shape))
        again = msg("again, after the {face}", face=need.after) if need.after else ""
        count = msg("roll {number} of this step", number=len(request.throws) + 1) if request.throws else ""
        super().__init__(
            dotted(spaced(rolls, purpose_of(system_of(session.state), need.purpose), again), count),
            self._propose_with,
            about=msg("Type what it came to, {low} to {high}, or press ⏎ to have it rolled.", **self._limits),
            label=msg("Your roll"),
        )

    def note(self, about: Text, width: int) -> list[Spans]:
        story = [line for told in self._story for line in paragraph(self.tr(told), width, indent=2)]
        return [*story[-_MOST_ROWS_OF_STORY:], *super().note(about, width)]

    def hints(self) -> list[Hint]:
        answer, *others = super().hints()
        return [answer, self.hint("roll_the_rest"), *others]

    def action_roll_the_rest(self) -> None:
        answer = self._propose_with(self.text_box.text)
        while isinstance(answer, DieRequest):
            answer = self._session.propose(answer.command, (*answer.throws, *_BATCH))
        self.dismiss(answer)

    def _propose_with(self, typed: str) -> Answer | DieRequest:
        """Propose the command with the typed face, or refuse a face that the die does not have."""
        request = self._request
        impossible = Refusal(
            msg("“{typed}” cannot come up. Type {low} to {high}.", typed=typed.strip(), **self._limits)
        )
        try:
            throws = request.throws_with(self._session.state, typed)
        except Refusal:
            raise impossible from None
        try:
            return self._session.propose(request.command, throws)
        except FacesRefused as refusal:
            # With nothing typed here, the fault lies in faces that the command itself gave.
            raise (impossible if typed.strip() else refusal) from None
