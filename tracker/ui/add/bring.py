"""Bringing the party into the open encounter, and what a campaign's encounter says on being opened."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial

from rules.core.model.command import Command
from rules.text import Refusal, Text, dotted, listing, msg
from tracker.campaign.campaign import Whereabouts, read_campaign
from tracker.campaign.outdated import Outdated, outdated_at
from tracker.campaign.party import (
    Pick,
    awaited,
    command_to_bring,
    parties_elsewhere,
    picks_of,
    source_of_party,
)
from tracker.campaign.summary import Unreadable, first_start, summarize
from tracker.language import grammar
from tracker.language.formatter import write
from tracker.present.summaries import badges_of
from tracker.present.terms import hit_points
from tracker.session.answers import AmendmentAnswer
from tracker.storage.folder import SaveInfo
from tracker.ui.command_runner import CommandRunner
from tracker.ui.dialogs.picker import Picker
from tracker.ui.dialogs.text import TextDialog
from tracker.ui.home.background import LONG_SAVE_BYTES
from tracker.ui.home.descriptions import last_played, party_health, titles_of
from tracker.ui.widgets.row_list import ListRow

PartyRow = ListRow[Callable[[], None]]
# Only so many of the likeliest sources are read for their heroes, so that the list opens at once.
_MOST_READ = 20
# An amendment's first lines: what its step was and is, and the heading of the differences.
_ABOUT_THE_STEP = 3


def greet(runner: CommandRunner) -> None:
    """Say that the party here is out of date, or else offer to bring it to a prepared encounter."""
    folder, path, history = runner.session.folder, runner.session.save.path, runner.session.history
    own = folder.campaign_of(path)
    if stale := outdated_at(folder, path, history):
        _offer_to_amend(runner, stale)
    elif own and not first_start(history) and (parties := awaited(read_campaign(own), path)):
        heading = (
            msg("Bring the party?") if len(parties) == 1 else msg("The party is in several places. Which?")
        )
        _offer(runner, heading, parties)


def open_bring(runner: CommandRunner) -> None:
    path = runner.session.save.path
    own = runner.session.folder.campaign_of(path)
    if own and (parties := parties_elsewhere(read_campaign(own), path)):
        _offer(runner, msg("Bring the party"), parties)
    else:
        _choose_source(runner)


def _offer(runner: CommandRunner, heading: Text, parties: Sequence[Sequence[Whereabouts]]) -> None:
    rows = [row for places in parties for row in _rows(runner, places)]
    about = msg("Take the party from any other encounter that is played by these rules.")
    rows.append(ListRow(msg("From another encounter…"), partial(_choose_source, runner), about=about))
    runner.app.open(Picker(heading, rows), lambda act: act())


def _rows(runner: CommandRunner, places: Sequence[Whereabouts]) -> Iterator[PartyRow]:
    """Yield a row that brings the whole party, and then one for each of its heroes."""

    def bring(picks: Sequence[Pick]) -> None:
        runner.carry_out(_bring(runner, picks))

    heroes = [(place.encounter, who) for place in places for who in place.heroes]
    yield ListRow(
        msg("Everyone from {title}", title=titles_of(places)),
        partial(bring, picks_of(places)),
        party_health(who for _, who in heroes),
        about=msg(
            "Everyone comes as they stand, with the clock and the party's stock. One undo takes it back."
        ),
    )
    for source, who in heroes if len(heroes) > 1 else ():
        state = listing([hit_points(who), *(badge.text for badge in badges_of(source.state, who))])
        about = msg("Only this hero comes, as for a player who is late.")
        alone = partial(bring, [(source.save, [who.name])])
        yield ListRow(f"  {who.name}", alone, state, about=about, keywords=(who.name,))


def _choose_source(runner: CommandRunner) -> None:
    folder, path = runner.session.folder, runner.session.save.path
    own = folder.campaign_of(path)
    saves = [
        one
        for one in folder.all_encounters()
        if one.rules == runner.session.state.system_id and not one.path.samefile(path)
    ]
    if not saves:
        raise Refusal(msg("No other encounter is played by these rules."))
    campaigns = {save: folder.campaign_of(save.path) for save in saves}
    ranked = sorted(campaigns.items(), key=lambda pair: pair[1] != own)
    rows = [
        ListRow(
            save.title,
            save,
            dotted(campaign.title if campaign else "", _heroes_in(save) if rank < _MOST_READ else ""),
            last_played(save),
        )
        for rank, (save, campaign) in enumerate(ranked)
    ]

    def chosen(save: SaveInfo) -> None:
        source = source_of_party(save)
        _offer(runner, msg("Bring the party"), [[Whereabouts(source, tuple(source.heroes))]])

    runner.app.open(Picker(msg("Where is the party?"), rows), chosen)


def _heroes_in(save: SaveInfo) -> Text:
    if save.size > LONG_SAVE_BYTES:
        return ""
    read = summarize(save)
    if isinstance(read, Unreadable):
        return msg("cannot be read")
    return party_health(read.heroes) if read.heroes else msg("no party yet")


def _offer_to_amend(runner: CommandRunner, stale: Outdated) -> None:
    said = msg("“{title}” was changed after the party had left it. What differs:", title=stale.source.title)
    offer, accept, command = _remedy(runner, stale)
    lines = [said, *(listing(["  ", change], "") for change in stale.changes), "", offer]
    amendment = _amendment(runner, command) if command and stale.step else None
    if amendment:
        lines += ["", msg("In this encounter, afterwards:"), *amendment.lines[_ABOUT_THE_STEP:]]

    def accepted(_: object) -> None:
        if amendment:
            runner.session.commit(amendment)
        elif command:
            runner.carry_out(command)

    runner.app.open(TextDialog(msg("The party is out of date"), lines, accept=accept), accepted)


def _amendment(runner: CommandRunner, command: Command) -> AmendmentAnswer | None:
    """Work out what an amendment would do. Return None if it is refused, or needs a real die first."""
    try:
        answer = runner.session.propose(command, ())
    except Refusal:
        return None
    return answer if isinstance(answer, AmendmentAnswer) else None


def _remedy(runner: CommandRunner, stale: Outdated) -> tuple[Text, Text, Command | None]:
    """Return the offer to make about an outdated party, the label of its key, and its command."""
    step = stale.step
    if not stale.picks:
        return msg("There is nobody there to bring again, so the party stays as it is."), "", None
    bring = _bring(runner, stale.picks)
    if step:
        line = write(runner.session.history.state_at(step - 1), bring, runner.app.language)
        offer = msg("Amend step {step} to bring the party as it is there now?", step=step)
        return offer, msg("amend"), grammar.AMEND.command(grammar.STEP.to(step) | grammar.COMMAND.to(line))
    if not runner.session.history.at:
        return msg("Bring the party again, as it is there now?"), msg("bring the party"), bring
    offer = msg("The party was here before step 1, so there is no step to amend. Change the sheets by hand.")
    return offer, "", None


def _bring(runner: CommandRunner, picks: Sequence[Pick]) -> Command:
    return command_to_bring(runner.session.folder, runner.session.save.path, picks)
