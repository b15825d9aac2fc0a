import re
import unicodedata

import pytest

import tablezoo
from tablezoo.engine import registry
from tablezoo.engine.runtime.internals import internals
from tablezoo.engine.support.typed_toml import MAX_BYTES
from tests.variants import GAMES


def shipped(name):
    return registry.find(name).spec().card_file.read_text(encoding="utf-8")


CLEAN = shipped("lowball").replace("Florin", "Écu d'or")


@pytest.fixture
def load(tmp_path):
    def load(content, name="lowball"):
        path = tmp_path / "typed.toml"
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return tablezoo.load(name, cards=path)

    return load


def in_strings(change):
    return lambda text: re.sub(r'(?<== )"([^"\n]*)"', lambda s: f'"{change(s[1])}"', text)


SAME = {
    "BOM": lambda text: text.encode("utf-8-sig"),
    "two BOMs": lambda text: "\ufeff\ufeff" + text,
    "UTF-16": lambda text: text.encode("utf-16"),
    "CRLF": lambda text: text.replace("\n", "\r\n"),
    "CR": lambda text: text.replace("\n", "\r"),
    "decomposed accents": lambda text: unicodedata.normalize("NFD", text),
    "code fence": lambda text: f"```toml\n{text}```\n",
    "no-break spaces": lambda text: text.replace(" ", "\u00a0"),
    "numbers as text": lambda text: re.sub(r"= (\d+)", r'= "\1"', text),
    "upper case": in_strings(str.upper),
    "stray spaces": in_strings(lambda name: f" {name.replace(' ', '  ')}\u00a0"),
    "curly apostrophe": in_strings(lambda name: name.replace("'", "\u2019")),
    "upper-case keys": lambda text: re.sub(r"\b\w+(?= = )", lambda key: key[0].upper(), text),
}


@pytest.mark.parametrize("form", SAME)
def test_other_ways_to_type_or_save_a_set_give_the_same_cards(load, form):
    assert internals(load(SAME[form](CLEAN))).cards_digest == internals(load(CLEAN)).cards_digest


@pytest.mark.parametrize("name", GAMES)
def test_every_games_set_survives_them_all_at_once(load, name):
    text = shipped(name)
    for form in ("numbers as text", "upper case", "stray spaces", "upper-case keys", "CRLF", "BOM"):
        text = SAME[form](text)
    assert internals(load(text, name)).cards_digest == internals(tablezoo.load(name)).cards_digest


@pytest.mark.parametrize(
    ("name", "before", "card"),
    [
        (
            "roil",
            '{ name = "Blue King"',
            '{ name = "X", rank = "king", colours = "red", core = 0 },',
        ),
        (
            "root",
            '{ name = "Ambush!"',
            '{ name = "X", suit = "fox", effect = "ambush", copies = 0 },',
        ),
        (
            "two_heirs",
            "[[sets.buildings]]",
            '[[sets.buildings]]\nname = "X"\ncolour = "grey"\ncost = []\ncopies = 0',
        ),
    ],
)
def test_a_card_with_no_copies_is_as_good_as_deleted(load, name, before, card):
    text = shipped(name).replace(before, f"{card}\n{before}", 1)
    assert card in text
    assert internals(load(text, name)).cards_digest == internals(tablezoo.load(name)).cards_digest


def test_a_name_is_a_set_in_every_folder_and_any_other_word_is_a_file(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for file in ("varied-3", "mine"):
        (tmp_path / file).write_text(shipped("holy_roller"), encoding="utf-8")
    for cards, found in [
        ("varied-3", "Varied 3"),
        ("Varied_03", "Varied 3"),
        ("rising-tide", "Rising tide"),
        ("./varied-3", "Reconstruction 1"),
        ("mine", "Reconstruction 1"),
    ]:
        assert tablezoo.load("holy_roller", cards=cards).describe()["cards"] == found
    with pytest.raises(ValueError, match=r"no card set 'varied'\. Did you mean 'varied-SEED'"):
        tablezoo.load("holy_roller", cards="varied")


def test_names_are_shown_tidily_with_their_accents(load):
    game = load(SAME["stray spaces"](SAME["decomposed accents"](CLEAN)))
    assert game.new(0).action_name(3) == "bid Écu d'or"


def test_an_edit_changes_the_game_but_not_its_spaces(load):
    edited, clean = load(CLEAN.replace("value = 1,", "value = 9,")), load(CLEAN)
    assert internals(edited).cards_digest != internals(clean).cards_digest
    assert edited.describe()["layout_hash"] == clean.describe()["layout_hash"]
    assert internals(edited).cards.value[0] == 9


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("value = 5", "vaule = 5", "bids 'Crown': unknown key 'vaule'. Did you mean 'value'?"),
        ("value = 5, ", "", "bids 'Crown': value: this key is missing. Add it."),
        ("value = 5", "value = 5, Value = 4", "bids 'Crown': the key 'value' is given twice"),
        ("value = 5", "value = 50", "bids 'Crown': value: Input should be less than or equal to 9"),
        ("value = 5", "value = 5.5", "bids 'Crown': value: Input should be a valid integer"),
        ("value = 5", "value = true", "bids 'Crown': value takes a number"),
        ('name = "Crown", ', "", "bids #5: name: this key is missing"),
        ('"Crown"', '" "', "a name takes 1 to 60 characters"),
        ("Crown", "ecu D'OR", 'bid "ecu D\'OR" appears twice. Rename or remove one.'),
        (
            "copies = 4",
            "copies = 19",
            "there are 45 cards, and the game holds at most 40. Remove 5.",
        ),
        ('"Crown"', "\u201cCrown\u201d", "Use straight quotes"),
        ('"Crown"', "Crown", "the one before: '{ name = Crown, value"),
        ("3 },\n]", "3 },", "never closed"),
        ("format = 1", "format = 2", "reads card sets of format 1, not 2"),
        ("format = 1", "", "starts with format = 1"),
        ('"lowball"', '"roil"', "these cards are for roil, not lowball"),
    ],
)
def test_a_mistake_names_the_file_the_card_and_the_fix(load, old, new, message):
    with pytest.raises(ValueError, match=rf"typed\.toml: .*{re.escape(message)}"):
        load(CLEAN.replace(old, new))


def test_an_unknown_effect_lists_the_known_ones(load):
    text = re.sub(r'(?m)^([^#\n]*verb = )"defeat"', r'\1"defaet"', shipped("holy_roller"), count=1)
    with pytest.raises(
        ValueError, match=r"typed\.toml: \w+ '.+': .*'defaet'. Did you mean 'defeat'"
    ):
        load(text, "holy_roller")


def test_a_key_that_takes_a_number_or_a_word_gets_one_line_with_both(load):
    text = re.sub(r'(?m)^([^#\n]*count = )"all"', r'\1"every"', shipped("roil"), count=1)
    with pytest.raises(ValueError, match=r"'War': count: Input .* integer.* Or: .*'all'"):
        load(text, "roil")


def test_files_that_are_no_card_set_are_refused(load):
    for content, message in [
        (b"#" * (MAX_BYTES + 1), "at most 1 MB"),
        (CLEAN.encode("cp1252"), "line 10 is not UTF-8"),
        (b"", "starts with format"),
        (b"a = " + b"[" * 5000, "nested too deeply"),
    ]:
        with pytest.raises(ValueError, match=message):
            load(content)
