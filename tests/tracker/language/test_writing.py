"""Forms and the amend dialog write a command back as a line, which must mean the same."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from rules.core.syntax.tokens import quote
from tracker.i18n import language_named
from tracker.language.formatter import write
from tracker.language.parser import parse

CAST = 'add Ivan\nadd Goblin x2\nadd "force"\nadd "a,b ""c"""\nadd "@all"\nskill Ivan tracking 1'
LINES = {
    "tempo": [
        'add "x3" x2 from="Cave Rat" side="foxes" hp=999999 init=2к6+1 size=-1 hidden',
        'strike "force" quick roll=3 dmg=2 mod=-2 cost=2.5 by=iv force',
        'damage g*,"a,b ""c""","@all" d4/2+1 type="holy fire"',
        'skill iv "trackng" 2 group=science',
        'cond iv "covr" 2 dot=d4 of=g2 until=start',
        "act cuts them free at last free",
        'act "free"',
        'note  "odd  hp=3',
        "rule difficulty 9",
        "rule clock ticks",
        'export g1 "my party.csv" force',
        "amend 2 damage g1 3",
        "undo round",
        'set g*,iv hp=+5 str=-1 size=-1 about=""',
        "add Rat x3 mob hp=2d6+1 at=-3.5,4 arrives=2",
        'each 2 strike iv,@foes quick roll=1,2 then run to="Goblin 2" then act "then"',
        "roll (2d6 + 3) * 2",
        'cue "he flees" who=g1 hp=3',
        'about iv "quoted" and not',
        "place g* off",
    ],
    "pentad": [
        'armour iv "old mail" iron:6/1 bone leather:1/2/1 rank=3 penalty=-1',
        'bundle iv feet 3 dodge,"high jump",tracking',
        "cast missile g1 level=2 vs=2,?,3",
        "spell iv frost effects=2 harms type=elemental gives=slowed resist=fortitude",
        "spend iv mind 2",
        "item iv arrows x1200 weight=0.025 used=3",
        "move away=3,4",
    ],
}


@pytest.mark.parametrize("spoken", ["en", "ru"])
@pytest.mark.parametrize("rules", LINES)
def test_a_written_command_parses_to_itself(new_table, rules, spoken):
    state = new_table(rules, f"{CAST}\nplace @foes 0\nstart").session.state
    for line in LINES[rules]:
        command = parse(state, line)
        assert parse(state, write(state, command, language_named(spoken))) == command


def test_a_command_is_written_in_full_words(new_table):
    state = new_table("tempo", CAST).session.state
    command = parse(state, "STRIKE g2 roll=4 быстрый")
    assert write(state, command, language_named("en")) == 'strike "Goblin 2" quick roll=4'
    assert write(state, command, language_named("ru")) == 'удар "Goblin 2" быстрый бросок=4'


def test_any_label_survives(new_table):
    state = new_table("tempo", CAST).session.state
    pieces = st.sampled_from([*"\"'\\ ,=*@#?ё😀", "x2", "heavy", "force", "mele", "cover"])

    @given(st.lists(pieces, min_size=1, max_size=6).map("".join).filter(str.strip))
    def survives(label):
        for shape in ("add {}", "weapon iv {} d6", "skill iv {} 1", "cond iv {}", "act {}"):
            command = parse(state, shape.format(quote(label)))
            assert parse(state, write(state, command, language_named("en"))) == command

    survives()
