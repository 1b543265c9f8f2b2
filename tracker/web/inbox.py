"""What the players have asked to do, and the dice that they have been asked for."""

from collections import Counter, defaultdict, deque
from collections.abc import Callable, Sequence

from attrs import evolve, frozen

from rules.core.model.command import Command
from rules.core.model.labels import split_label
from rules.core.protocol.system import system_of
from rules.core.syntax.common import ROLL
from rules.dice.notation import Dice
from rules.dice.typed_faces import Throw, impossible
from rules.text import Refusal, Text, dice_text, msg
from tracker.players.die_story import die_story
from tracker.players.hero import HeroWorld
from tracker.players.landmarks import with_hidden
from tracker.players.real_command import real_command
from tracker.players.replay import known_dice
from tracker.players.secret_dice import behind_the_screen, completed
from tracker.present.terms import purpose_of
from tracker.session.answers import Answer, DieRequest, StepAnswer
from tracker.session.session import Session
from tracker.web.fields import Fields
from tracker.web.form import Form
from tracker.web.request import Request, RequestStatus
from tracker.web.snapshot import Snapshot

_IDS_REMEMBERED = 64
_LONGEST_ID = 64
# The label after these is a condition's, which can be a secret one.
_OF_A_CONDITION = ("condition", "regen")

# Goes on with a command, given the real dice so far.
Reply = Callable[[Command, Sequence[Throw]], None]


@frozen
class Question:
    """A die that a phone is asked for."""

    id: str
    request: DieRequest
    # The dice as the player knows them. A secret may have changed the real ones.
    dice: Dice
    purpose: Text
    story: Sequence[Text]
    is_open: Callable[[], bool]
    reply: Reply


class Inbox:
    """Holds one open encounter's requests and questions, with at most one of each for a hero."""

    def __init__(
        self, session: Session, snapshot_of: Callable[[int], Snapshot], changed: Callable[[], None]
    ) -> None:
        self._session, self._snapshot_of, self._changed = session, snapshot_of, changed
        self._requests: dict[int, Request] = {}
        self._questions: dict[int, Question] = {}
        self._questions_asked = Counter[int]()
        self._taken_ids = defaultdict[int, deque[str]](lambda: deque(maxlen=_IDS_REMEMBERED))

    def request_of(self, hero: int) -> Request | None:
        """Give a hero's latest request, which is kept after its end for the page to show."""
        if request := self._requests.get(hero):
            request.review(snapshot := self._snapshot_of(hero))
            if request.is_open and snapshot.world and request.version != self._session.version:
                request.command = real_command(snapshot.scene.knowledge, snapshot.world, request.asked)
                request.version = self._session.version
        return request

    def question_of(self, hero: int) -> Question | None:
        question = self._questions.get(hero)
        return question if question and question.is_open() else None

    def waiting(self) -> list[Request]:
        """List the requests that the game master has still to decide, the oldest first."""
        return [one for one in map(self.request_of, self._requests) if one and one.is_open]

    def send(self, hero: int, sent: Fields) -> None:
        """Take a form as a request, if it still means what its preview said."""
        fields = dict(sent)
        sent_id, meaning = fields.pop("@id", "")[:_LONGEST_ID], fields.pop("@meaning", "")
        if sent_id and sent_id in self._taken_ids[hero]:
            return
        snapshot = self._snapshot_of(hero)
        form = Form(snapshot.require_world(), fields)
        if form.problem or form.wanted:
            raise Refusal(form.problem or form.wanted)
        if meaning != form.outlook.meaning:
            raise Refusal(msg("The fight has moved on. Look again, and then choose."))
        if (last := self.request_of(hero)) and last.status is RequestStatus.WAITING:
            raise Refusal(msg("Your last request is still with the game master."))
        self._taken_ids[hero].append(sent_id)
        self._requests.pop(hero, None)
        command, summary = form.offer.command, form.outlook.summary
        self._requests[hero] = Request(sent_id, hero, command, command, meaning, summary, snapshot.stamp)
        self.request_of(hero)
        self._changed()

    def withdraw(self, hero: int, sent: Fields) -> None:
        if (request := self.request_of(hero)) and sent.get("request", request.id) == request.id:
            request.withdraw()
            self._changed()

    def answer(self, hero: int, form: Fields) -> None:
        """Take the faces that a phone was asked for. If there are none, the tracker rolls."""
        question, typed = self.question_of(hero), form.get("faces", "")
        if question is None or question.id != form.get("question"):
            raise Refusal(msg("That die has been given already."))
        try:
            *earlier, throw = question.request.throws_with(
                self._session.state, ROLL.token_in_field(typed).raw
            )
            command, throw = self._real_throw(hero, question, throw)
            question.reply(command, (*earlier, throw))
        except Refusal:
            # The encounter's own reason is not for a player.
            dice = dice_text(question.dice.shape)
            raise Refusal(msg("{face} cannot come up on {dice}.", face=typed, dice=dice)) from None
        del self._questions[hero]
        self._changed()

    def _real_throw(self, hero: int, question: Question, throw: Throw) -> tuple[Command, Throw]:
        known, need, command = question.dice, question.request.need, question.request.command
        if throw is None or known.shape == need.dice.shape:
            return command, throw
        if not (known.can_tally(throw) if isinstance(throw, int) else known.is_throw(throw)):
            raise impossible(known, need.slot, throw)
        screen = behind_the_screen(
            self._session.history, hero, f"{need.purpose} {len(question.request.throws)}"
        )
        given = (throw,) if isinstance(throw, int) else throw
        faces = completed(known, given, need.dice, screen)
        command = evolve(command, thrown=(*command.thrown, (hero, known.shape, given)))
        return command, faces if faces[1:] else faces[0]

    def decline(self, request: Request) -> None:
        request.status = RequestStatus.DECLINED
        self._changed()

    def ask(self, request: DieRequest, is_open: Callable[[], bool], reply: Reply) -> bool:
        """Ask a hero's phone for its own die, if it may know of it. `reply` may refuse the throws."""
        hero = request.need.who
        owner = self._session.state.combatants.get(hero or 0)
        world = self._snapshot_of(owner.id).world if owner and owner.in_party else None
        if hero is None or world is None or not _may_know_of(world, request.need.purpose):
            return False
        snapshot = self._snapshot_of(hero)
        if (story := die_story(snapshot.scene.knowledge, request.command, request.need)) is None:
            return False
        state = with_hidden(self._session.state, self._session.history.concealment.landmarks)
        if (dice := known_dice(state, request.command, request.need)) is None:
            return False
        self._questions_asked[hero] += 1
        # The hero's own system has no word for a foe's own action.
        purpose = purpose_of(system_of(world.state), request.need.purpose)
        number = f"{snapshot.stamp}-{self._questions_asked[hero]}"
        self._questions[hero] = Question(number, request, dice, purpose, story, is_open, reply)
        self._changed()
        return True

    def drop_closed_questions(self) -> None:
        for hero in [hero for hero in self._questions if not self.question_of(hero)]:
            del self._questions[hero]
            self._changed()

    def follow(self, answer: Answer) -> None:
        for request in self._requests.values():
            request.follow(answer.record.command if isinstance(answer, StepAnswer) else None)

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
            return session.version == version and request.is_open

        def reply(command: Command, throws: Sequence[Throw]) -> None:
            session.propose(command, throws)
            request.command, request.throws = command, throws

        if not self.question_of(answer.need.who or 0):
            self.ask(answer, is_open, reply)


def _may_know_of(world: HeroWorld, purpose: str) -> bool:
    kind, label = split_label(purpose)
    return kind not in _OF_A_CONDITION or world.hero.condition(label or "") is not None
