"""What the players have asked to do, and the dice that they have been asked for."""

from collections import Counter, defaultdict, deque
from collections.abc import Callable, Mapping, Sequence

from attrs import define, frozen

from rules.core.model.command import Command
from rules.core.model.labels import split_label
from rules.core.protocol.system import system_of
from rules.core.syntax.common import GROUP
from rules.dice.typed_faces import Throw
from rules.text import Refusal, Text, dice_text, msg
from tracker.players.hero import HeroWorld
from tracker.present.terms import purpose_of
from tracker.session.answers import Answer, DieRequest, StepAnswer
from tracker.session.session import Session
from tracker.web.menu import describe, faces_of, read_request
from tracker.web.snapshot import Snapshot

Form = Mapping[str, str]
_IDS_REMEMBERED = 64
_LONGEST_ID = 64
# The label after these is a condition's, which can be a secret one.
_OF_A_CONDITION = ("condition", "regen")


@define(eq=False)
class Request:
    hero: int
    command: Command
    # That of the view for which it was made.
    stamp: str
    # What its own player is shown of it.
    summary: Text
    # The real dice that phones have given for it.
    throws: Sequence[Throw] = ()
    # Its player is shown it as waiting until the view changes, or its end would tell of an unseen turn.
    is_played: bool = False


@frozen
class Question:
    """A die that a phone is asked for."""

    id: str
    request: DieRequest
    purpose: Text
    is_open: Callable[[], bool]
    reply: Callable[[Sequence[Throw]], None]


class Inbox:
    """It belongs to one open encounter, and each hero has at most one request and one question in it."""

    def __init__(
        self, session: Session, snapshot_of: Callable[[int], Snapshot], changed: Callable[[], None]
    ) -> None:
        self._session, self._snapshot_of, self._changed = session, snapshot_of, changed
        self._requests: dict[int, Request] = {}
        self._questions: dict[int, Question] = {}
        self._questions_asked = Counter[int]()
        # What became of a hero's last request, and the stamp of the view with which that is shown.
        self._notices: dict[int, tuple[Text, str]] = {}
        self._taken_ids = defaultdict[int, deque[str]](lambda: deque(maxlen=_IDS_REMEMBERED))

    def request_of(self, hero: int) -> Request | None:
        """A request is dropped here, once the view for which it was made has changed."""
        request = self._requests.get(hero)
        if request is None or request.stamp == self._snapshot_of(hero).stamp:
            return request
        del self._requests[hero]
        if not request.is_played:
            self._tell(hero, msg("The fight has moved on, so that was not done. Choose again."))
        return None

    def notice_of(self, hero: int) -> Text:
        notice, stamp = self._notices.get(hero, ("", ""))
        return notice if notice and stamp == self._snapshot_of(hero).stamp else ""

    def question_of(self, hero: int) -> Question | None:
        question = self._questions.get(hero)
        return question if question and question.is_open() else None

    def waiting(self) -> list[Request]:
        """For the game master, the oldest first."""
        current = filter(None, map(self.request_of, list(self._requests)))
        return [request for request in current if not request.is_played]

    def send(self, hero: int, form: Form) -> None:
        fields = dict(form)
        sent_id, stamp = fields.pop("id", "")[:_LONGEST_ID], fields.pop("stamp", "")
        if sent_id and sent_id in self._taken_ids[hero]:
            return
        snapshot = self._snapshot_of(hero)
        if stamp != snapshot.stamp or snapshot.world is None:
            raise Refusal(msg("The fight has moved on. Look again, and then choose."))
        offer = read_request(snapshot.world, fields)
        if self.request_of(hero):
            raise Refusal(msg("Your last request is still with the game master."))
        self._taken_ids[hero].append(sent_id)
        self._requests[hero] = Request(hero, offer.command, stamp, describe(snapshot.world, offer))
        self._notices.pop(hero, None)
        self._changed()

    def withdraw(self, hero: int, form: Form) -> None:
        if self._requests.pop(hero, None):
            self._changed()

    def answer(self, hero: int, form: Form) -> None:
        """An empty `faces` has the die rolled."""
        question, typed = self.question_of(hero), form.get("faces", "")
        if question is None or question.id != form.get("question"):
            raise Refusal(msg("That die has been given already."))
        request = question.request
        try:
            question.reply(request.throws_with(self._session.state, faces_of(typed)))
        except Refusal:
            # The encounter's own reason is not for a player.
            dice = dice_text(request.need.dice.shape)
            raise Refusal(msg("{face} cannot come up on {dice}.", face=typed, dice=dice)) from None
        del self._questions[hero]
        self._changed()

    def decline(self, request: Request) -> None:
        del self._requests[request.hero]
        self._tell(request.hero, msg("The game master has declined that."))
        self._changed()

    def ask(
        self, request: DieRequest, is_open: Callable[[], bool], reply: Callable[[Sequence[Throw]], None]
    ) -> bool:
        """Ask a hero's phone for its own die, if it may know of it. `reply` may refuse the throws."""
        hero = request.need.who
        owner = self._session.state.combatants.get(hero or 0)
        world = self._snapshot_of(owner.id).world if owner and owner.in_party else None
        if hero is None or world is None or not _may_know_of(world, request.need.purpose):
            return False
        self._questions_asked[hero] += 1
        purpose = purpose_of(system_of(world.state), request.need.purpose)
        number = f"{self._snapshot_of(hero).stamp}-{self._questions_asked[hero]}"
        self._questions[hero] = Question(number, request, purpose, is_open, reply)
        self._changed()
        return True

    def drop_closed_questions(self) -> None:
        for hero in [hero for hero in self._questions if not self.question_of(hero)]:
            del self._questions[hero]
            self._changed()

    def follow(self, answer: Answer) -> None:
        """A request is played by any step that does the same, however the game master came to make it."""
        for request in self._requests.values():
            request.throws = ()
            request.is_played |= isinstance(answer, StepAnswer) and _is_step_of(
                request, answer.record.command
            )

    def let_through(self) -> None:
        """Play what is lawful on its hero's own turn. The rest stays for the game master."""
        for request in self.waiting():
            if self._session.state.fight.turn == request.hero:
                self._try_to_play(request)

    def _try_to_play(self, request: Request) -> None:
        session, version = self._session, self._session.version
        try:
            answer = session.propose(request.command, request.throws)
        except Refusal:
            return
        if not isinstance(answer, DieRequest):
            session.commit(answer)
            return

        def is_open() -> bool:
            return session.version == version and self._requests.get(request.hero) is request

        def reply(throws: Sequence[Throw]) -> None:
            session.propose(request.command, throws)
            request.throws = throws

        if not self.question_of(answer.need.who or 0):
            self.ask(answer, is_open, reply)

    def _tell(self, hero: int, notice: Text) -> None:
        self._notices[hero] = notice, self._snapshot_of(hero).stamp


def _is_step_of(request: Request, played: Command) -> bool:
    doers = (played.actor,) if played.actor else GROUP.ids(played)
    return played.verb == request.command.verb and request.hero in doers


def _may_know_of(world: HeroWorld, purpose: str) -> bool:
    kind, label = split_label(purpose)
    return kind not in _OF_A_CONDITION or world.hero.condition(label or "") is not None
