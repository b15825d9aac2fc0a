"""Card sets as owners type them."""

import random

import pytest

import tablezoo
from tablezoo.engine import kit
from tablezoo.engine.runtime.internals import internals
from tablezoo.games.holy_roller.card_set import VERBS_OF
from tablezoo.games.holy_roller.rules.vocabulary import Verb
from tablezoo.testing.soak import soak
from tests.games.holy_roller.tables import BUNDLED, edited

DOUBT = 'name = "Doubt"\ntype = "mental"\ncost = ["prayer"]\ncopies = 3'
ONE_MORE = '\n\n[[evil]]\nname = "{}"\ntype = "mental"\ncost = ["song"]\ncopies = 1'


def doubt(old, new):
    return DOUBT, DOUBT.replace(old, new)


def test_the_bundled_set_is_large_enough_and_its_saints_differ():
    cards = internals(tablezoo.load("holy_roller")).card_set
    assert len({(saint.dice, saint.ability) for saint in cards.saints}) >= 8
    assert len(cards.evil) >= 20 and len({evil.type for evil in cards.evil}) == 3
    assert len(cards.artifacts) >= 10


def test_the_file_explains_every_verb_and_every_verb_has_a_trigger():
    assert set(Verb) == set().union(*VERBS_OF.values())
    assert [verb for verb in Verb if f"#   {kit.word(verb)} " not in BUNDLED] == []


def test_untidy_typing_gives_the_same_cards(tmp_path):
    path = edited(
        tmp_path,
        (DOUBT, 'Name = " DOUBT "\nTYPE = "Mental "\ncost = "Práyer"\ncopies = [3, 3, 3, 3, 3]'),
        ('verb = "steal_die"', 'Verb = "Steal Die"'),
    )
    path.write_bytes(b"\xef\xbb\xbf" + path.read_bytes().replace(b"\n", b"\r\n"))
    typed, clean = (tablezoo.load("holy_roller", cards=cards) for cards in (path, None))
    assert typed.describe() == clean.describe()


@pytest.mark.parametrize(
    ("change", "message"),
    [
        (doubt("copies", "copys"), "'Doubt'.*Did you mean 'copies'"),
        (doubt('"prayer"', '"player"'), "'Doubt'.*Did you mean 'prayer'"),
        (doubt('"prayer"', '"blank"'), "'Doubt'.*Remove it from the cost"),
        (doubt('"prayer"', '"song", ' * 5), "'Doubt'.*at most 4"),
        (doubt("mental", "any"), "'Doubt'.*one type"),
        (doubt("3", "[3, 3]"), "'Doubt'.*at least 5"),
        (doubt("3", "-1"), "'Doubt'.*greater than or equal to 0"),
        (doubt("Doubt", "witch"), "'witch' appears twice"),
        (doubt("3", '3\nentry = { verb = "revel" }'), "'Doubt'.*Did you mean 'reveal'"),
        (doubt("3", '3\nentry = { verb = "defeat" }'), "'Doubt'.*entry cannot be defeat"),
        (doubt("3", '3\nentry = { verb = "reveal", amount = 99 }'), "'Doubt'.*equal to 9"),
        (doubt("3", '3\nentry = { verb = "reveal", target = "mental" }'), "takes no target"),
        (doubt("3", '3\nongoing = { verb = "silence", amount = 2 }'), "takes no amount"),
        (doubt("3", "3" + ONE_MORE.format("A") + ONE_MORE.format("B")), "29 kinds of evil"),
        (('{ verb = "reroll_all" }', '{ verb = "attack" }'), "'Saint Teresa'.*cannot be attack"),
        (('"reroll_all" }', '"reroll_all" }\nwhen = "summon"'), "'Saint Teresa'.*Write when"),
        (('"blank", "blank"', '"song", "song"'), "'ivory'.*without a blank"),
        (('"Gain 1 Die"\ncopies = 3', '"Gain 1 Die"\ncopies = 30'), "43 dice.*Remove 11"),
        (('"Fasting"\ncopies = 2', '"Fasting"\ncopies = 50'), "69 artifacts.*Remove 13"),
        (('"Fasting"', '"Seal"'), "adds the seven seals itself"),
    ],
)
def test_a_bad_set_is_refused_with_the_file_the_card_and_the_fix(tmp_path, change, message):
    path = edited(tmp_path, change)
    with pytest.raises(ValueError, match=f"{path.name}.*{message}"):
        tablezoo.load("holy_roller", cards=path)


def test_copies_may_be_quoted_in_every_form(tmp_path):
    clean = tablezoo.load("holy_roller").describe()
    for typed in ('"3"', '"3, 3, 3, 3, 3"', '["3", "3", 3, 3, 3]'):
        path = edited(tmp_path, doubt("3", typed))
        assert tablezoo.load("holy_roller", cards=path).describe() == clean


def test_an_artifact_with_no_copies_is_left_out_of_the_deck(tmp_path):
    path = edited(tmp_path, ('"Fasting"\ncopies = 2', '"Fasting"\ncopies = 0'))
    for cards, size in ((None, 28), (path, 26)):
        assert f"{size} artifacts and" in tablezoo.load("holy_roller", cards=cards).new(1).text(0)


BLANK_DIE = """
format = 1
game = "holy_roller"
name = "Blank"
dice = [{ name = "bone", faces = "blank, blank, blank, blank, blank, blank" }]
saints = [{ name = "S" }]
evil = [{ name = "E", type = "mental", cost = "song, song, song, song", copies = 1 }]
artifacts = [{ name = "A", copies = 1, effect = { verb = "draw" } }]
"""


def test_a_set_in_which_nothing_can_be_fought_is_refused(tmp_path):
    path = tmp_path / "blank.toml"
    path.write_text(BLANK_DIE, encoding="utf-8")
    with pytest.raises(ValueError, match=r"no game to play\. Put a symbol on the die 'bone'"):
        tablezoo.load("holy_roller", cards=path, players=1)


def test_a_game_in_which_every_move_is_forced_is_not_over_as_it_is_dealt(tmp_path):
    path = tmp_path / "blank.toml"
    text = BLANK_DIE.replace('"S" }', '"S", price = 1, ability = { verb = "defeat" } }')
    path.write_text(text.replace("copies = 1, effect", "copies = 0, effect"), encoding="utf-8")
    env = tablezoo.env("holy_roller", cards=path, players=1)
    env.reset(seed=1)
    assert env.position.legal_actions() == [0]
    env.step(0)
    assert env.terminations["player_0"]
    batch = env.game.batch(4)
    assert all(batch.step(batch.actions("random"))[1].all() for _ in range(3))


def test_too_many_evil_cards_are_refused(tmp_path):
    path = edited(tmp_path, *[("]\ncopies = 3\n", "]\ncopies = 30\n")] * 3)
    with pytest.raises(ValueError, match=r"evil cards in the 1-player deck.*at most 160"):
        tablezoo.load("holy_roller", cards=path)


def test_a_set_that_could_pile_up_too_many_benefits_is_refused(tmp_path):
    reshuffle = ("reshuffle_evil = false", "reshuffle_evil = true")
    draws = '\nbenefit = { verb = "draw" }'
    tablezoo.load("holy_roller", cards=edited(tmp_path, doubt("3", "19" + draws)))
    tablezoo.load("holy_roller", cards=edited(tmp_path, reshuffle, doubt("3", "18" + draws)))
    with pytest.raises(ValueError, match="'Doubt' may have at most 18 copies"):
        tablezoo.load("holy_roller", cards=edited(tmp_path, reshuffle, doubt("3", "19" + draws)))


def wild_set(seed, saints=5):
    """A set that mixes the whole vocabulary at random."""
    chance = random.Random(seed)

    def effect(trigger):
        verb = chance.choice(sorted(VERBS_OF[trigger]))
        counted = verb in (Verb.REVEAL, Verb.DEFEAT, Verb.DRAW, Verb.MOVE_DIE, Verb.REROLL_DIE)
        amount = chance.choice([1, 2, 9]) if counted else 1
        return f'{trigger} = {{ verb = "{kit.word(verb)}", amount = {amount} }}'

    lines = [BUNDLED[: BUNDLED.index("[[saints]]")].replace("= false", "= true", seed % 4)]
    for number in range(saints):
        lines += ["[[saints]]", f'name = "S{number}"', f"price = {number % 2}", effect("ability")]
    for number in range(16):
        lines += ["[[artifacts]]", f'name = "A{number}"', "copies = 3", effect("effect")]
    for number in range(28):
        cost = ",".join(chance.choices(["song", "sword", "symbol"], k=chance.randint(1, 4)))
        lines += ["[[evil]]", f'name = "E{number}"', 'type = "mental"', f'cost = "{cost}"']
        triggers = chance.sample(["entry", "ongoing", "resolve", "benefit"], 2)
        lines += ["copies = 5", *map(effect, triggers)]
    return "\n".join(lines)


@pytest.mark.parametrize("seed", range(8))
def test_any_mix_of_effects_keeps_the_invariants_and_ends(tmp_path, seed):
    path = tmp_path / "wild.toml"
    path.write_text(wild_set(seed), encoding="utf-8")
    game = tablezoo.load("holy_roller", cards=path, players=1 + seed % 5, advanced=seed % 3 == 0)
    assert not any(final.truncated for final in soak(game, 12, seed, randomness=0.5))


def test_a_set_needs_a_saint_for_each_player(tmp_path):
    path = tmp_path / "few.toml"
    path.write_text(wild_set(0, saints=2), encoding="utf-8")
    with pytest.raises(ValueError, match="2 saints, too few for 3 players"):
        tablezoo.load("holy_roller", cards=path, players=3)
