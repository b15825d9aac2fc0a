"""Drives the public API with wrong types, shapes, orders and threads: python -m tests.misuse SEED

A call may succeed or raise. The process must survive, every position must still obey its game's
invariants, and a bystander's games must be untouched.
"""

import copy
import pickle
import random
import secrets
import sys
import threading
import warnings
from collections import Counter, deque
from contextlib import chdir, suppress
from functools import partial
from itertools import product
from tempfile import TemporaryDirectory

import gymnasium
import numpy as np

import lowball  # noqa: F401
import tablezoo
from tablezoo.adapters.single import TableEnv
from tablezoo.adapters.vector import TableVectorEnv
from tablezoo.engine.runtime.internals import internals
from tablezoo.engine.runtime.program import Entry
from tablezoo.engine.support.arguments import is_whole
from tablezoo_training import (
    ActionNetwork,
    balance,
    evaluate,
    make_vec_env,
    ppo_settings,
    tournament,
)

SIZE = 5
GAMES = [
    ("lowball", {}),
    ("lowball", {"players": 4, "observation": "entities", "on_illegal": "random"}),
    ("lowball", {"max_steps": 3, "reward": "shaped", "observation": "actions"}),
    ("holy_roller", {"players": 3, "on_illegal": "forfeit"}),
    ("quest_for_colors-v1", {"on_illegal": "random", "level": 1}),
]
JUNK = [
    *(None, True, -1, -(2**63), 0, 7, 319, 2**15, 2**31, 2**32 + 1, 2**70, 0.5, float("nan")),
    *("", "player_9", b"\0" * 64, [], [0], [[0] * SIZE], [None] * SIZE, {}, {"players": 9}, object),
    *(np.array(1), np.array([1]), np.zeros(0, int), np.zeros((SIZE, 1), int), np.ones(SIZE)),
    *(np.full(SIZE, 2**64 - 1, np.uint64), np.full(SIZE, -(2**62)), np.full(SIZE, 2**16, ">i4")),
    *(np.arange(2 * SIZE)[::-2], np.broadcast_to(np.int8(3), SIZE), np.ones(SIZE + 1, bool)),
]


FAILURES = Counter()


class Erratic:
    """An opponent that now and then answers with junk, or scribbles on what it is shown."""

    def __init__(self):
        self.random = random.Random(0)

    def act(self, view):
        return self.random.choice(JUNK if self.random.random() < 0.05 else view.legal_actions)


class ErraticInBatches(Erratic):
    def act_batch(self, observations, masks):
        actions = masks.argmax(axis=1)
        masks[:] = True
        return self.random.choice(JUNK) if self.random.random() < 0.05 else actions


def arrays_in(thing):
    if isinstance(thing, np.ndarray):
        return [thing]
    parts = thing.values() if isinstance(thing, dict) else thing if type(thing) is tuple else ()
    return [array for part in parts for array in arrays_in(part)]


class Vandal:
    """`calls` has, for each kind of thing, its methods and how to make good arguments for them."""

    def __init__(self, seed, things, states, strict):
        self.random, self.things, self.states = random.Random(seed), things, states
        self.strict, self.counts = strict, Counter()

    def pick(self, *choices):
        return self.random.choice(choices)

    def spoilt(self, good):
        return self.pick(*JUNK) if self.random.random() < 0.2 else good

    def position(self):
        return self.spoilt(self.pick(*self.states))

    def policy(self):
        return self.pick("random", "scripted", "search:2", Erratic(), ErraticInBatches())

    def damaged(self, content):
        content, place = bytearray(content), self.random.randrange(len(content))
        how = self.pick("whole", "flipped", "overwritten", "overwritten", "cut")
        if how == "flipped":
            content[place] ^= 1 << self.random.randrange(8)
        elif how == "overwritten":
            length = len(content[place : place + 300])
            content[place : place + length] = self.random.randbytes(length)
        elif how == "cut":
            del content[place : place + 16]
        return bytes(content)

    def call_for(self, thing):
        """A method's name, and arguments that are about right."""
        pick, spoilt = self.pick, self.spoilt
        seed, row, seat = pick(None, 1, 2), self.random.randrange(SIZE), pick(0, 1, 2)
        options = pick(None, None, {"position": self.position()})
        mix = [{"players": pick(1, 2, 3, 4)}, pick({}, self.position())]
        others = pick(self.policy(), [self.policy()], {self.policy(): 1, "random": spoilt(1)})
        learner = [("set_others", others), ("set_mix", mix), ("action_masks",)]
        if isinstance(thing, tablezoo.Game):
            position = self.damaged(pick(*self.states).to_bytes())
            return pick(("new", seed), ("from_bytes", position), ("batch", SIZE, seed, pick(1, 3)))
        if isinstance(thing, tablezoo.State):
            action = pick(*thing.legal_actions() or [0])
            looks = [(name, seat) for name in ("observe", "view", "resample", "text")]
            return pick(*[("apply", action)] * 6, ("action_name", action), ("scores",), *looks)
        if isinstance(thing, tablezoo.View):
            reads = [(name,) for name in ("action_features", "observation", "mask")]
            return pick(*reads, ("sample", seed), ("explain", pick(*thing.legal_actions or [0])))
        if isinstance(thing, tablezoo.Batch):
            steps = [("step", thing.masks.reshape(len(thing), -1).argmax(axis=1))] * 6
            slots = [("state", row), ("final_state", row), ("set_state", row, self.position())]
            arrays = (
                "observations",
                "masks",
                "seeds",
                "players",
                "central_states",
                "packed_actions",
            )
            reads = [(name,) for name in arrays]
            return pick(*steps, *slots, *reads, ("reset", seed), ("actions", self.policy()))
        if hasattr(thing, "act"):
            state = pick(*self.states)
            return pick(("act", state.view(max(state.player, 0))), ("reset", seat, seed))
        if hasattr(thing, "agents"):
            action, agent = pick(0, 1, 2, None), f"player_{seat}"
            with suppress(ValueError, IndexError):
                action = pick(*thing.position.legal_actions())
            if not hasattr(thing, "last"):
                action = dict.fromkeys(thing.agents, spoilt(action))
            looks = [("view", agent), ("state",), ("position",), ("render",)]
            return pick(*[("step", action)] * 8, ("reset", seed, options), *looks)
        steps = [("step", thing.action_masks().argmax(axis=-1))] * 8
        if isinstance(thing, gymnasium.Env):
            return pick(*steps, *learner, ("reset", {"seed": seed, "options": options}), ("view",))
        learner += [("set_state", row, self.position())]
        if isinstance(thing, gymnasium.vector.VectorEnv):
            options = pick(options, {"reset_mask": spoilt(np.arange(SIZE) <= row)})
            reset = {"seed": pick(seed, [seed] * SIZE), "options": options}
            return pick(*steps, *learner, ("reset", reset), ("position", row))
        return pick(*steps, *learner, ("reset",), ("central_states",), ("set_options", options))

    def use(self, thing):
        name, *arguments = self.call_for(thing)
        keywords = arguments.pop() if name == "reset" and hasattr(thing, "np_random") else {}
        keywords = {key: self.spoilt(value) for key, value in keywords.items()}
        self.doing = f"{type(thing).__name__}.{name}"
        result = getattr(thing, name)
        if callable(result):
            result = result(*map(self.spoilt, arguments), **keywords)
        if isinstance(result, tablezoo.State):
            self.states.append(result)
        if isinstance(result, tablezoo.State | tablezoo.View | tablezoo.Batch):
            self.things.append(result)
        for array in arrays_in(result):
            if array.dtype != object and array.flags.writeable and self.random.random() < 0.2:
                array[...] = np.array(self.pick(-1, 2**31 - 1, 99)).astype(array.dtype)

    def clone(self, thing):
        self.doing = f"a copy of {type(thing).__name__}"
        if self.random.random() < 0.3:
            self.things.append(self.pick(copy.copy, copy.deepcopy)(thing))
            return
        content = pickle.dumps(thing)
        # Damage to pickle's own instructions can raise anything.
        with suppress(Exception):
            if type(twin := pickle.loads(self.damaged(content))) is type(thing):
                self.things.append(twin)

    def reassign(self, thing):
        """A copy is given another thing's attribute, or junk, and is then used until it breaks."""
        twin, donor = copy.deepcopy(thing), self.pick(*self.things)
        name = self.pick(
            *(name for name in dir(twin) if name[0] != "_" and name in vars(twin)), "game"
        )
        if isinstance(twin, tablezoo.Game) and name not in vars(twin):
            return
        with suppress(Exception):
            setattr(twin, name, self.spoilt(getattr(donor, name)))
        for _ in range(5):
            with suppress(Exception):
                self.use(twin)

    def run(self, calls):
        for _ in range(calls):
            action = self.random.choices([self.use, self.clone, self.reassign], [50, 4, 1])[0]
            self.doing = "choosing a call"
            try:
                action(self.pick(*self.things))
                self.counts["done"] += 1
            except (ValueError, MemoryError):
                self.counts["refused"] += 1
            except Exception as error:
                if self.strict:
                    self.counts[f"{self.doing}: {type(error).__name__}: {error!s:.80}"] += 1


def things_of(name, options, pick):
    game = tablezoo.load(name, **options)
    env_id = internals(game).listing.env_id
    vector = {"threads": 3, "autoreset_mode": pick("NextStep", "SameStep", "Disabled")}
    return [
        *(game, game.new(1), tablezoo.policy(pick("search:2", "scripted"), game)),
        game.batch(SIZE, threads=pick(1, 3), autoreset=pick(True, False), skip_forced=pick(0, 1)),
        *(tablezoo.env(name, **options), tablezoo.parallel_env(name, **options)),
        *(gymnasium.make(env_id, **options), gymnasium.make_vec(env_id, SIZE, **vector, **options)),
        make_vec_env(name, SIZE, seed=0, **options),
    ]


class Things:
    """The first things stay for good, and only the latest of those made from them."""

    def __init__(self, first):
        self._first, self._later = first, deque(maxlen=len(first) // 2)
        self.append = self._later.append

    def __iter__(self):
        return iter([*self._first, *self._later.copy()])


def positions_in(thing):
    with suppress(ValueError):
        if isinstance(thing, tablezoo.Batch):
            return [thing.state(row) for row in range(len(thing))]
        if isinstance(thing, gymnasium.vector.VectorEnv):
            return [thing.position(row) for row in range(thing.num_envs)]
        return [thing.position] if hasattr(type(thing), "position") else []
    return []


def together(*jobs):
    threads = [threading.Thread(target=job) for job in jobs]
    for thread in threads:
        thread.start()
    for thread in threads:
        thread.join()


def stampede(name, options):
    """Threads meet inside compiled code only in a batch that keeps it busy for a while."""
    size, options = 128, {**options, "on_illegal": "random"}
    game = tablezoo.load(name, **options)
    vector = gymnasium.make_vec(internals(game).listing.env_id, size, **options)
    seen = []
    for thing in (game.batch(size), vector):

        def step(thing=thing):
            for _ in range(60):
                thing.step(np.full(size, -1))

        def meddle(thing=thing):
            for seed in range(6):
                seen.extend(positions_in(copy.deepcopy(thing)))
                thing.set_state(seed, game.new(seed))
                thing.reset(seed=seed)

        thing.reset(seed=0)
        together(step, step, meddle)
        seen.extend(positions_in(thing))
    return seen


def makers():
    """Each function that takes a game's name, with good arguments and its other keywords."""
    options = [*tablezoo.load("lowball").options, "cards"]
    learner = ["others", "seat", "mix", "render_mode"]
    arena = {"game": "lowball", "games": 2, "workers": 1}
    # Alone, policies have no ratings, which take a while to fit.
    alone = {**arena, "game": "holy_roller", "players": 1}
    both = ["seed", "move_limit", "replays", "progress"]

    def named(make):
        return lambda name, **keywords: make(name, **keywords)

    def started(make):
        return lambda name, **keywords: make(name, **keywords).reset()

    return [
        (named(tablezoo.load), {"name": "lowball"}, options),
        (named(tablezoo.load), {"name": "holy_roller-v1"}, ["level", "saints", "cards"]),
        (named(tablezoo.load), {"name": "quest_for_colors-v1"}, ["level", "hero", "kingdoms"]),
        (named(tablezoo.list_card_sets), {"name": "holy_roller"}, ["split"]),
        (named(ppo_settings), {"name": "lowball"}, ["learning_rate", "policy_kwargs"]),
        (ActionNetwork.for_game, {"game": "lowball"}, []),
        (tablezoo.load("lowball").batch, {"size": 2}, ["autoreset", "skip_forced"]),
        (tablezoo.policy, {"name": "random", "game": tablezoo.load("lowball")}, ["seed"]),
        (started(tablezoo.env), {"name": "lowball"}, ["render_mode"]),
        (started(TableEnv), {"name": "lowball"}, learner),
        (started(TableVectorEnv), {"name": "lowball"}, ["num_envs", "autoreset_mode"]),
        (started(make_vec_env), {"name": "lowball", "n_envs": 2}, [*learner, "seed", "threads"]),
        (evaluate, {**arena, "policy": "random"}, [*both, "against", "partners", "seat"]),
        (tournament, {**alone, "policies": ["random"] * 2}, [*both, "out", "resume", "force"]),
        (balance, {**arena, "players": 2}, ["policy", "versus", "second_games", "out"]),
    ]


def junk_for_every_argument():
    counts = Counter()
    for make, good, others in makers():
        for name, junk in product([*good, *others], JUNK):
            # That many games are a fair request, and a slow one.
            if name in ("games", "size", "n_envs", "num_envs") and is_whole(junk) and junk > 100:
                continue
            if name == "progress" and callable(junk):
                continue
            try:
                with TemporaryDirectory() as folder, chdir(folder):
                    make(**good | {name: junk})
                counts["done"] += 1
            except ValueError:
                counts["refused"] += 1
            except Exception as error:
                counts[f"{name}={junk!r:.20}: {type(error).__name__}: {error!s:.80}"] += 1
    return counts


def bystanders():
    return [tablezoo.load(name, **options).batch(SIZE) for name, options in GAMES]


def round_of(seed, calls):
    random_choice = random.Random(seed).choice
    # A seed of None would otherwise make a failure impossible to repeat.
    secrets.randbits = random.Random(seed).getrandbits
    before = bystanders()
    games = [GAMES[seed % len(GAMES)], random_choice(GAMES)]
    first = [t for game in games for t in things_of(*game, lambda *c: random_choice(c))]
    things, states = Things(first), Things([t for t in first if isinstance(t, tablezoo.State)] * 4)
    alone = Vandal(seed, things, states, strict=True)
    alone.run(calls)
    # Threads make any order of calls possible, so only survival is asked of them.
    gang = [Vandal(seed + n / 4, things, states, strict=False) for n in (1, 2, 3)]
    together(*(partial(each.run, calls // 3) for each in gang))
    kept = [state for thing in things for state in positions_in(thing)]
    for state in [*states, *kept, *stampede(*games[0])]:
        internals(state).call(Entry.CHECK)
    for old, new in zip(before, bystanders(), strict=True):
        np.testing.assert_equal(old.observations, new.observations)
        assert [old.state(r).to_bytes() for r in range(SIZE)] == [
            new.state(r).to_bytes() for r in range(SIZE)
        ]
    return alone.counts


if __name__ == "__main__":
    if sys.platform == "linux":
        import resource

        # One damaged index makes pickle itself fill tens of gigabytes.
        resource.setrlimit(resource.RLIMIT_DATA, (4 * 2**30, 4 * 2**30))
    warnings.simplefilter("ignore")
    sys.setswitchinterval(1e-5)
    threading.excepthook = lambda raised: FAILURES.update([repr(raised.exc_value)])
    totals = sum((round_of(int(seed), 1500) for seed in sys.argv[1:]), Counter())
    totals += junk_for_every_argument() + FAILURES
    print(totals.pop("done"), "done,", totals.pop("refused"), "refused")
    sys.exit("\n".join(["These should be ValueErrors:", *sorted(totals)]) if totals else 0)
