"""Pairs of encounters that differ only in what is secret.

To cover a new command, add it to `VISIBLE` or `SECRET`. To cover a new way out to the players, give `Twin` an
observer: a function of the `Table` that returns a function which reads what the players get just now.
`TWINS=20 pytest …` plays that many seeds.
"""

from random import Random

from rules.text import Refusal
from tracker.session.answers import DieRequest

CLOCKS = {
    "plain": ("plain", ""),
    "tempo": ("tempo", ""),
    "ticks": ("tempo", "rule clock ticks"),
    "pentad": ("pentad", ""),
}
# Every secret word starts so, which lets a test look for any of them.
MARK = "Zq"
HEROES, FOES = ("Ann", "Bob"), ("Orc", "Butler", "{cultist}")
# Two mobs. The rats have hidden members, of whom each twin has its own.
RATS, BAT = ('"Rat 1"', '"Rat 2"'), '"Bat 1"'
RAT_SPEED = 12
_GEAR = {
    "plain": [],
    "tempo": ["weapon Ann,Bob,Orc bomb d4 ranged radius=4 half gives=singed rounds=1 uses=9"],
    "pentad": [
        "weapon Ann,Bob,Orc bomb d4 ranged radius=4 half gives=singed rounds=1 uses=9",
        "weapon Ann,Orc sting d4 dose={brew}",
        "spell Ann,Bob,Orc nova effects=1 harms resist=will radius=4",
        "skill Bob dodge 1",
    ],
}

# What both twins define. Each has its own words for the Orc's trick, for its flag and for what follows it.
_DEFINED = [
    "define type thorn",
    "define field grit 2 badge",
    "define pool nerve grit+50 badge",
    "define condition misty attacked=1",
    "define action jab spends=nerve attack=d4+grit against=target.grit-50 damage=1 range=999",
    'define action brace self attack="2d4 + grit" against=0 cost=0',
    # A secret that takes Ann's grit takes one of her dice too.
    'define action lunge attack="if(grit > 1, 2d4kh1, d4)" against=-50 gives=dazed rounds=1 range=999',
    'define action spook if="target.grit > 1" spends=nerve:target.grit gives=dazed rounds=1 range=999',
    "define action parry for=Ann when=hurt ask attack=d4 against=-50 damage=1",
    "define action ponder for=Ann when=other-turn ask self gives=calm rounds=1",
    "define action {follow} for=Orc attack=d4+grit against=-50 gives=dazed rounds=1",
    'define action {trick} for=Orc save="d4 + {flag}" against=50+grit flags={flag} damage=2 then={follow}',
    "define action {fog} for={ambusher} radius=2 leaves=misty rounds=1 range=999 cost=0",
]


class Twin:
    """One of the two. It plays the lines that both get, with secrets of its own between them."""

    def __init__(self, new_table, table, seed, observers, has_field):
        self.new_table, self.table, self.rng, self.has_field = new_table, table, Random(seed), has_field
        self.system = table.session.state.system_id
        self._observers = {name: make(table) for name, make in observers.items()}
        # For each observer, everything that it has read, without repeats in a row.
        self.readings = {name: [] for name in observers}
        # What the placeholders of visible lines stand for here.
        self.words = {
            name: self.word() for name in ("ambusher", "brew", "counter", "trick", "flag", "follow", "fog")
        }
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

    def at(self, point=None):
        """The words that place a newcomer: anywhere, unless told."""
        somewhere = f"{self.rng.choice([0, 2, 5, 900])},{self.rng.randint(-2, 2)}"
        return f"at={point or somewhere}" if self.has_field else ""

    def lurkers(self):
        """The unseen whom the other twin does not have."""
        everyone = self.state.combatants.values()
        return [
            who
            for who in everyone
            if who.name.startswith((f"{MARK}L", "Cultist")) and (who.hidden or who.reserve)
        ]

    def play(self, line):
        """Says whether the line was accepted. Every die is a real one, and shows the same in both twins."""
        session = self.table.session
        try:
            answer = session.propose(session.parse(line))
            while isinstance(answer, DieRequest):
                answer = session.propose(answer.command, (*answer.throws, answer.need.dice.tallies[1]))
            session.commit(answer)
        except Refusal:
            return False
        self.observe()
        return True

    def observe(self):
        for name, read in self._observers.items():
            if [reading := read()] != self.readings[name][-1:]:
                self.readings[name].append(reading)

    def play_visible(self, line):
        if line == "undo":
            return bool(self._positions) and self.play(f"goto {self._positions.pop()}")
        if not self._can_match(line):
            return False
        at = self.table.session.history.at
        if accepted := self.play(line.format(**self.words)):
            self._positions.append(at)
        self._pass_lurkers()
        return accepted

    def _can_match(self, line):
        """What a hidden rat does to a hero is noticed, and the tactic reads secret conditions and sides."""
        if line.startswith("place"):
            return self.has_field
        active = self.state.active
        is_an_attack = line.startswith(("auto", "each")) and "squeaks" not in line
        return not is_an_attack or bool(active and active.name.startswith("Bat"))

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
        rats = [*RATS, *(f"{MARK}L{self.word()}" for _ in range(rng.randint(0, 2)))]
        jobs = [
            [f"add Orc hp=40 {self.pace(6)} {self.side()} {self.at('3')}"],
            [f"add {butler} hp=40 {self.pace(8)} {self.side()} {self.at('5,2')}", f"rename {butler} Butler"],
            [f"add Cultist x{copies} hp=40 {self.pace(9)}"]
            + [f"{rng.choice(['remove', 'hide'])} {other}" for other in others],
            [f"add {self.words['ambusher']} hidden hp=40 {self.pace(7)} {self.side()} {self.at('1,1')}"],
            [f"add Wolf arrives=3 hp=40 {self.pace(11)} {self.side()} {self.at('9')}"],
            [f"add Bat x3 mob hp=40 {self.pace(5)} {self.at('2')}"],
            [f"add Rat x2 hp=40 {self.pace(RAT_SPEED)} {self.at('4')}"]
            + [f"add {rat} hidden {self.pace(RAT_SPEED)} {self.at()}" for rat in rats[2:]]
            + [f"mob {','.join(self._shuffled_in(rats))}"],
            [f"add {(dragon := self.word())}", f"damage {dragon} 1", f"remove {dragon}"],
        ]
        # The rules have an area take its targets in the order that they joined, for all to see.
        if not self.has_field:
            rng.shuffle(jobs)
        heroes = [
            f"add {name} side=party hp=900 {self.pace(speed)} {self.at(point)}"
            for name, speed, point in (("Ann", 4, "0"), ("Bob", 10, "0,2"))
        ]
        self.words["camp"] = self.new_table(self.system, f"{heroes[1]}\ndamage Bob 7").path
        gear = ["item Ann rope x9", "item Orc {counter} x99", *_GEAR[self.system]]
        for line in ["rule dice all", *heroes, *(line for job in jobs for line in job), *gear, *_DEFINED]:
            assert self.play(line.format(**self.words)), line

    def _shuffled_in(self, rats):
        """A hidden rat may come first, and give the mob its name."""
        order = list(RATS)
        for rat in rats[2:]:
            order.insert(self.rng.randint(0, len(order)), rat)
        return order


def _lurker(twin):
    out_of_sight = twin.rng.choice(
        ["hidden", "hidden", "reserve", f"hidden arrives={twin.state.fight.round + 1}"]
    )
    side = twin.rng.choice([twin.side(), "side=party"])
    copies, pace = twin.rng.choice(["", "", "x2 mob"]), twin.pace(twin.rng.randint(2, 14))
    return [f"add {MARK}L{twin.word()} {copies} {out_of_sight} {side} {pace} {twin.at()}"]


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
        "out {} fled",
        "place {} 700,-40",
        "cond {} mending regen=d4",
        "item {} charm",
        "unmob {}",
    ]
    return [twin.rng.choice([*lines, f"rename {{}} {MARK}L{twin.word()}"]).format(name)]


def _secret_condition(twin):
    """Bob has none, since his rolls are the ones that are left to decide anything."""
    label, bearer = twin.word(), twin.rng.choice(["Ann", "Orc"])
    effect = twin.rng.choice(
        [
            f"mod={twin.rng.randint(-3, 3)}",
            "adds=grit:-2",
            "adds=grit:3 attacked=2",
            "forbids=spook resists=thorn",
        ]
    )
    return [f"cond {bearer} {label} {twin.rng.randint(1, 3)} {effect} secret"]


def _secret_rules(twin):
    word, bearer = twin.word(), twin.rng.choice(["Butler", "Orc", *(who.name for who in twin.lurkers())])
    lines = [
        f"define action {word} hidden damage=d6",
        f"define action {word} for={bearer} flags={twin.word()} damage=d8",
        f"define action {word} for={bearer} when=hurt self save=d4 against=3 gains={twin.word()}:1",
        f"define action {word} for={bearer} when=hurt gains=nerve:0",
        f"define action {word} for={bearer} when=other-turn ask damage=1",
        f"set {bearer} grit={twin.rng.randint(0, 9)} resists=thorn",
    ]
    return [twin.rng.choice(lines)]


def _hidden_zone(twin):
    """It is too small to reach Bob."""
    return [f"landmark {twin.word()} {twin.rng.choice([0, 3, 700])} radius=1 gives={twin.word()} hidden"]


def _cue(twin):
    timing = twin.rng.choice(["", "round=2", "who=Ann", "who=Orc hp=39"])
    return [f"cue {twin.word()} {timing}"]


def _hidden_hero_arrives(twin):
    """It comes twice, and the second time takes its own place."""
    source = twin.new_table(twin.system, f"add {(name := f'{MARK}L{twin.word()}')} side=party hidden")
    return [f'bring "{source.path}" {name}'] * 2


def _branch(twin):
    return [*twin.rng.choice([_lurker, _secret_condition])(twin), "undo"]


def _amended_note(twin):
    return [f"note {twin.word()}", f"amend {twin.table.session.history.at + 1} note {twin.word()}"]


def _inserted_note(twin):
    return [f"note {twin.word()}", f"insert {twin.table.session.history.at + 1} note {twin.word()}"]


# Each gives the lines of one secret doing, for one twin.
SECRET = [
    _lurker,
    _lurker,
    _lurkers_business,
    _secret_condition,
    _secret_rules,
    _secret_rules,
    _hidden_zone,
    _branch,
    _amended_note,
    _inserted_note,
    _cue,
    _hidden_hero_arrives,
    lambda twin: [f"about {twin.rng.choice(HEROES)} {twin.word()}"],
    lambda twin: [
        twin.rng.choice(["use Orc {counter}", "item Butler {counter} x2 refill"]).format(**twin.words)
    ],
    lambda twin: [f"cond Butler {twin.word()} regen=0 dot=0 secret"],
    lambda twin: [f"note {twin.word()}"],
    lambda twin: [f"roll d{twin.rng.randint(2, 20)}"],
    lambda twin: [f"set Butler {twin.side()}"],
]

_ATTACK = "{verb} {anyone} roll={die} {verdict} force"
_BIG_FIGHT = [
    *["each {many} {verb} Ann,Bob {verdict} force", "auto {many} Bob"] * 2,
    "{verb} Bob approach {verdict}",
    "reload bomb",
]
# Lines that both twins play. `random_line` fills in what the two share.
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
        "out {foe} {way}",
        "enter {foe}",
        "mob Orc,Butler",
        "unmob Butler",
        "use Ann rope",
        'bring "{{camp}}"',
        "damage Ann,{{ambusher}} d4 half=Orc",
        "place {foe} {die},1",
        "landmark well 6,{die}",
        "landmark mist 40,{die} radius=3 gives=misty",
        "cond Ann inspired 2 while={{ambusher}}",
        *["do jab {foe} by=Ann roll={die} force", "do brace by=Ann force"] * 2,
        *["do lunge {foe} by=Ann force"] * 3,
        *["do {{trick}} Bob {{flag}} by=Orc force", "do {{trick}} Ann by=Orc force"] * 2,
        "do {{fog}} at=60 by={{ambusher}} force",
        "do jab Ann by={{ambusher}} force",
        *["next {mob}", "each {many} act squeaks"] * 2,
    ],
    "plain": [],
    "tempo": [
        *[_ATTACK] * 5,
        *_BIG_FIGHT,
        *["shoot {anyone} with=bomb {verdict}", "shoot at=900 with=bomb hit"] * 2,
        "strike Ann by={{ambusher}} free force hit deal=2",
        "luck bonus",
        "run to={anyone}",
        "target {anyone}",
        "check lore by=Ann,Orc,{{ambusher}} hit",
        "award Ann skills=1",
    ],
    "pentad": [
        *[f"{_ATTACK} vs=2"] * 5,
        *_BIG_FIGHT,
        *["attack {anyone} with=bomb {verdict}", "attack at=900 with=bomb hit", "cast nova Orc hit"] * 2,
        "attack Bob with=sting force hit deal=2",
        "attack Ann by={{ambusher}} free force hit deal=2",
        "move 5 away={anyone}",
        "craft bow woodwork by=Bob",
        "advance Bob dodge force",
        "rest 1 for=Bob",
        *["brew {{brew}} by={foe} potency=2 property=1 component=9 roll=3 hit"] * 2,
        *["dose {anyone} {{brew}} vs=1"] * 2,
        "wait 2",
    ],
}


def random_line(rng, system, keeps_time):
    return rng.choice(VISIBLE["any"] + VISIBLE[system]).format(
        verb="strike" if system == "tempo" else "attack",
        anyone=rng.choice([*HEROES, *FOES, RATS[0], BAT]),
        way=rng.choice(["dead", "fled", "surrendered"]),
        # On a clock, someone unseen whose tick comes between two members would stop the step.
        many=1 if keeps_time else 9,
        mob="" if keeps_time else "mob",
        foe=rng.choice(FOES),
        die=rng.randint(2, 4),
        verdict=rng.choice(["miss", "hit deal=3", "hit deal=12"]),
    )


def play_twins(new_table, clock, seed, observers, length=70):
    """Yields the two twins and the line, after each line that both have played."""
    (system, rule), rng = CLOCKS[clock], Random(seed)
    twins = [
        Twin(new_table, new_table(system, rule, seed=seed + n), f"{seed}/{n}", observers, has_field=seed % 3)
        for n in (1, 2)
    ]
    for twin in twins:
        twin.prepare()
    for _ in range(length):
        line = random_line(rng, system, bool(rule))
        for twin in twins:
            twin.play_secrets()
        one, other = (twin.play_visible(line) for twin in twins)
        assert one == other, line
        yield *twins, line
