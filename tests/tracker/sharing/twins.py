"""Pairs of encounters that differ only in what is secret.

To cover a new command, add it to `VISIBLE` or `SECRET`. To cover a new way out to the players, give `Twin` an
observer: a function of the `Table` that returns a function which reads what the players get just now.
"""

from random import Random

from rules.text import Refusal

CLOCKS = {
    "plain": ("plain", ""),
    "tempo": ("tempo", ""),
    "ticks": ("tempo", "rule clock ticks"),
    "pentad": ("pentad", ""),
}
# Every secret word starts so, which lets a test look for any of them.
MARK = "Zq"
HEROES, FOES = ("Ann", "Bob"), ("Orc", "Butler", "{cultist}")
# The tick clock counts rounds from the quickest combatant, so none of the unseen is quicker than Ann.
QUICKEST = 4


class Twin:
    """One of the two. It plays the lines that both get, with secrets of its own between them."""

    def __init__(self, table, seed, observers):
        self.table, self.rng = table, Random(seed)
        self.system = table.session.state.system_id
        self._observers = {name: make(table) for name, make in observers.items()}
        # For each observer, everything that it has read, without repeats in a row.
        self.readings = {name: [] for name in observers}
        # What the placeholders of visible lines stand for here.
        self.words = {"ambusher": self.word(), "brew": self.word()}
        self._positions = []

    @property
    def state(self):
        return self.table.session.state

    def word(self):
        return f"{MARK}{self.rng.randrange(10**8):08}"

    def pace(self, speed):
        """The words that give a newcomer its place in the order."""
        return f"speed={speed} luck=3" if self.system == "tempo" else f"init={30 - speed}"

    def side(self):
        return f"side={self.rng.choice(['foes', self.word()])}"

    def lurkers(self):
        """The unseen whom the other twin does not have."""
        everyone = self.state.combatants.values()
        return [
            who
            for who in everyone
            if who.name.startswith((f"{MARK}L", "Cultist")) and (who.hidden or who.reserve)
        ]

    def play(self, line):
        """Says whether the line was accepted."""
        try:
            self.table.session.execute(line)
        except Refusal:
            return False
        for name, read in self._observers.items():
            if [reading := read()] != self.readings[name][-1:]:
                self.readings[name].append(reading)
        return True

    def play_visible(self, line):
        if line == "undo":
            return bool(self._positions) and self.play(f"goto {self._positions.pop()}")
        at = self.table.session.history.at
        if accepted := self.play(line.format(**self.words)):
            self._positions.append(at)
        self._pass_lurkers()
        return accepted

    def play_secrets(self):
        while self.rng.random() < 0.4:
            for line in self.rng.choice(SECRET)(self):
                self.play(line)
        self._pass_lurkers()

    def _pass_lurkers(self):
        while self.state.active in self.lurkers():
            if self.rng.random() < 0.3:
                self.play(f"act {self.word()} free")
            assert self.play("next")

    def prepare(self):
        rng, butler, copies = self.rng, self.word(), self.rng.randint(1, 4)
        self.words["cultist"] = f'"Cultist {(shown := rng.randint(1, copies))}"'
        others = [f'"Cultist {number}"' for number in range(1, copies + 1) if number != shown]
        jobs = [
            [f"add Orc hp=40 {self.pace(6)} {self.side()}"],
            [f"add {butler} hp=40 {self.pace(8)} {self.side()}", f"rename {butler} Butler"],
            [f"add Cultist x{copies} hp=40 {self.pace(9)}"]
            + [f"{rng.choice(['remove', 'hide'])} {other}" for other in others],
            [f"add {self.words['ambusher']} hidden hp=40 {self.pace(7)} {self.side()}"],
            [f"add Wolf reserve hp=40 {self.pace(11)} {self.side()}"],
            [f"add {(dragon := self.word())}", f"damage {dragon} 1", f"remove {dragon}"],
        ]
        rng.shuffle(jobs)
        heroes = [
            f"add {name} side=party hp=900 {self.pace(speed)}"
            for name, speed in (("Ann", QUICKEST), ("Bob", 10))
        ]
        for line in heroes + [line for job in jobs for line in job]:
            assert self.play(line), line


def _lurker(twin):
    out_of_sight = twin.rng.choice(["hidden", "hidden", "reserve"])
    side = twin.rng.choice([twin.side(), "side=party"])
    return [f"add {MARK}L{twin.word()} {out_of_sight} {side} {twin.pace(twin.rng.randint(QUICKEST, 14))}"]


def _lurkers_business(twin):
    names = [f'"{who.name}"' for who in twin.lurkers() if who is not twin.state.active]
    if not names:
        return []
    name = twin.rng.choice(names)
    lines = [
        "damage {} 3",
        "damage {} 99",
        "heal {} 2",
        "remove {}",
        "cond {} dazed 1 dot=d4",
        "set {} hp=30",
    ]
    return [twin.rng.choice([*lines, f"rename {{}} {MARK}L{twin.word()}"]).format(name)]


def _secret_condition(twin):
    label, bearer = twin.word(), twin.rng.choice([*HEROES, "Orc"])
    return [f"cond {bearer} {label} {twin.rng.randint(1, 3)} mod={twin.rng.randint(-3, 3)} secret"]


def _branch(twin):
    return [*twin.rng.choice([_lurker, _secret_condition])(twin), "undo"]


def _amended_note(twin):
    return [f"note {twin.word()}", f"amend {twin.table.session.history.at + 1} note {twin.word()}"]


# Each gives the lines of one secret doing, for one twin.
SECRET = [
    _lurker,
    _lurker,
    _lurkers_business,
    _secret_condition,
    _branch,
    _amended_note,
    lambda twin: [f"note {twin.word()}"],
    lambda twin: [f"roll d{twin.rng.randint(2, 20)}"],
    lambda twin: [f"set Butler {twin.side()}"],
]

_ATTACK = "{verb} {anyone} roll={die} {verdict}"
# Lines that both twins play, with every die typed. `random_line` fills in what the two share.
VISIBLE = {
    "any": [
        *["next"] * 8,
        *["start"] * 3,
        "end",
        "undo",
        "delay",
        "resume {anyone}",
        "act waves",
        "act bows by={anyone} free",
        "damage {anyone} {die}",
        "heal {anyone} {die}",
        "cond {anyone} dazed 1",
        "cond {anyone} burning 2 dot=1",
        "cond {anyone} marked 2 of={anyone} until=start",
        "hide Orc",
        "reveal Orc",
        "enter Wolf",
        "remove Wolf",
        "rename {{ambusher}} Shade",
        "reveal Shade",
    ],
    "plain": [],
    "tempo": [*[_ATTACK] * 5, "strike Ann by={{ambusher}} free hit deal=2", "luck bonus", "run"],
    "pentad": [
        *[f"{_ATTACK} vs=2"] * 5,
        "attack Ann by={{ambusher}} free hit deal=2",
        "move 5",
        *["brew {{brew}} by={foe} potency=2 property=1 component=9 roll=3 hit"] * 2,
        *["dose {anyone} {{brew}} vs=1"] * 2,
        "wait 2",
    ],
}


def random_line(rng, system):
    return rng.choice(VISIBLE["any"] + VISIBLE[system]).format(
        verb="strike" if system == "tempo" else "attack",
        anyone=rng.choice(HEROES + FOES),
        foe=rng.choice(FOES),
        die=rng.randint(2, 4),
        verdict=rng.choice(["miss", "hit deal=3", "hit deal=12"]),
    )


def play_twins(new_table, clock, seed, observers, length=70):
    """Yields the two twins and the line, after each line that both have played."""
    (system, rule), rng = CLOCKS[clock], Random(seed)
    twins = [Twin(new_table(system, rule, seed=seed + n), f"{seed}/{n}", observers) for n in (1, 2)]
    for twin in twins:
        twin.prepare()
    for _ in range(length):
        line = random_line(rng, system)
        for twin in twins:
            twin.play_secrets()
        one, other = (twin.play_visible(line) for twin in twins)
        assert one == other, line
        yield *twins, line
