"""Recording, storing, refusing and verifying replays."""

import io
import json
from pathlib import Path

import pytest
from PIL import Image

import tablezoo
from tablezoo.engine import registry
from tablezoo.engine.drawing import Canvas
from tablezoo.viewer import export, replay_file
from tablezoo.viewer.pictures import table_picture
from tablezoo.viewer.replay import first_difference, load, record
from tablezoo.viewer.storage import Packer, kind_of, unpack_drawing, unpack_text
from tablezoo.viewer.table import watching
from tests.variants import GAMES
from tests.viewer.tables import Frugal, lowball_with_markup, played

SAMPLE = Path(__file__).parent / "replay-format-1.json"


@pytest.fixture(scope="module")
def replay():
    return played(tablezoo.load("lowball"))


@pytest.fixture
def edited(replay, tmp_path):
    """The path of a copy of the replay that `edit` has changed."""

    def write(edit):
        data = replay.model_dump(mode="json")
        edit(data)
        (tmp_path / "edited.json").write_text(json.dumps(data))
        return tmp_path / "edited.json"

    return write


@pytest.mark.parametrize("name", GAMES)
def test_a_replay_shows_what_each_seat_saw(name, tmp_path):
    game = tablezoo.load(name)
    actions = played(game).actions[:25]
    record(game, 3, actions, ["scripted"] * game.players).save(tmp_path / "game.json")
    replay, state = load(tmp_path / "game.json"), game.new(3)
    for step, action in enumerate([*actions, None]):
        seat = [*range(game.players), None][step % (game.players + 1)]
        assert replay.text(step, seat) == state.text(seat)
        assert replay._picture(step, seat) == table_picture(state, seat)
        if action is not None:
            assert replay.steps[step].move == state.action_name(action)
            state.apply(action)
    assert first_difference(replay) is None


def test_a_stored_sample_opens_without_its_game(monkeypatch):
    monkeypatch.setattr(registry, "_listings", {})
    replay = load(SAMPLE)
    assert replay.text(-1).endswith("wins.")
    assert "Groat" in export.html(replay) and "chooses: bid" in watching.transcript(replay, None)
    with pytest.raises(ValueError, match="cannot be played again here: unknown game 'lowball'"):
        first_difference(replay)


@pytest.mark.parametrize(
    "path", sorted(SAMPLE.parent.glob("replay-format-*.json")), ids=lambda p: p.stem
)
def test_every_stored_sample_opens_and_ends(path):
    replay = load(path)
    assert first_difference(replay) is None
    *_, title, first, second = watching.transcript(replay, 0).splitlines()
    assert title.startswith("You ") and title.partition(". ")[0] in export.html(replay)
    assert first.startswith(f"  player_0 (you): {replay.scores[0]}") and "(you)" not in second


def test_a_forfeit_ends_its_replay(replay, tmp_path):
    game = tablezoo.load("lowball")
    record(game, 3, replay.actions[:1], ["a", "b"], forfeit=True).save(tmp_path / "game.json")
    ended = load(tmp_path / "game.json")
    assert ended.returns == (1, -1) and ended.steps[-1].player is None
    assert "You win. player_1 forfeited the game." in watching.position(ended, -1, 0)
    assert first_difference(ended) is None
    assert record(game, 3, replay.actions[:1], ["a", "b"]).ending is None


def test_a_hidden_draw_is_logged_once_when_everything_is_shown(replay):
    deal = record(tablezoo.load("roil"), 3, [], ["a", "b"]).steps[0]
    assert "player_1 draws 5 cards" in deal.seen_by(0)
    draws = [line for line in deal.seen_by(None) if " draws " in line]
    assert len(draws) == 13 and not any(line.endswith("cards") for line in draws)
    assert sum(" draws " in line for line in replay.steps[0].seen_by(None)) == 10


def test_a_replay_keeps_the_table_at_the_end_of_a_hand(tmp_path):
    played(tablezoo.load("roil", hands=2, max_steps=115)).save(tmp_path / "game.json")
    replay = load(tmp_path / "game.json")
    ((step, pause),) = [(step, pause) for step in replay.steps for pause in step.pauses]
    assert step.events[pause.after + 1][0] == "Hand 2 of 2 is dealt"
    assert "complete" in str(unpack_drawing(replay.parts, pause.drawings[0]))
    assert "Hand 1 of 2 is over." in watching.transcript(replay, 0)
    assert replay.ending.reason == "The game stopped at its limit of 115 steps."


def test_a_replay_carries_its_card_set(tmp_path):
    played(lowball_with_markup(tmp_path)).save(tmp_path / "game.json")
    (tmp_path / "cards.toml").unlink()
    assert first_difference(load(tmp_path / "game.json")) is None


def test_a_small_change_adds_few_parts():
    packer, lines = Packer(), [f"line {number}" for number in range(2000)]
    packer.text("\n".join(lines))
    before = len(json.dumps(packer.parts))
    lines.insert(700, "one more")
    index = packer.text("\n".join(lines))
    assert unpack_text(packer.parts, index).split("\n") == lines
    assert len(json.dumps(packer.parts)) - before < 400


def test_a_stamp_is_stored_once_and_unpacks_like_any_group():
    piece = Canvas(50, 70)
    piece.card(piece.box, "Card", "Some words")
    stamped, drawn = Canvas(300, 200), Canvas(300, 200)
    for action, box in enumerate([(0, 0, 50, 70), (100, 0, 100, 140)]):
        stamped.stamp(piece, box, actions=action)
        drawn.fit(box, 50, 70, most=2, actions=action).card(piece.box, "Card", "Some words")
    packer = Packer()
    index = packer.drawing(stamped._finished())
    assert unpack_drawing(packer.parts, index) == drawn._finished()
    assert [kind_of(part) for part in packer.parts].count("shape") == 3


def test_probabilities_are_kept_where_a_policy_has_them():
    game = tablezoo.load("lowball")
    live = played(game, 3, [Frugal(), "scripted"])
    afterwards = record(game, 3, live.actions, [Frugal(), "scripted"])
    assert live == afterwards
    for step, action in zip(live.steps, live.actions, strict=False):
        assert bool(step.odds) == (step.player == 0)
        if step.odds:
            assert step.odds[0][:2] == (action, step.move)
            assert sum(chance for *_, chance in step.odds) == pytest.approx(1, abs=0.001)


def test_a_policy_hears_what_its_seat_saw():
    class Listener(Frugal):
        def reset(self, seat, seed):
            self.seat = seat

        def hear(self, lines):
            heard[self.seat] += lines

    heard = [[], []]
    replay = played(tablezoo.load("lowball"), policy=Listener())
    for seat, lines in enumerate(heard):
        seen = [line for step in replay.steps for line in step.seen_by(seat)]
        assert len(lines) > 20 and lines == seen[: len(lines)]


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ((3, [99], ["a", "b"]), "step 0 of this game: action 99 is illegal"),
        ((3, [], ["a"]), "2 policies"),
        ((None, [], ["a", "b"]), "needs the seed"),
        ((3, [2], ["a", "b"], [[2.0]]), "a number from 0 to 1 for each"),
    ],
)
def test_record_refuses_what_is_not_a_game(arguments, message):
    with pytest.raises(ValueError, match=message):
        record(tablezoo.load("lowball"), *arguments)


@pytest.mark.parametrize(
    ("edit", "difference"),
    [
        (lambda data: data.update(seed=4), "step 0 (the deal), an event"),
        (lambda data: data["actions"].__setitem__(4, 99), "step 4, action 99"),
        (lambda data: data["steps"][2]["legal"].pop(), "the legal actions"),
        (lambda data: data["scores"].__setitem__(0, 99), "the scores"),
        (lambda data: data["options"].update(players=3), "was 2 and is now 3"),
        (lambda data: data["options"].update(max_steps=5), "step 5"),
        (
            lambda data: data.update(card_set=data["card_set"].replace("value = 1,", "value = 9,")),
            "recorded: Prize",
        ),
    ],
)
def test_verify_names_the_first_difference(edited, edit, difference):
    assert difference in first_difference(load(edited(edit)))


def first(data, kind):
    return next(part for part in data["parts"] if part and part[0] == kind)


def unfold_for_ever(data):
    for _ in range(60):
        data["parts"].append([len(data["parts"]) - 1] * 9)


@pytest.mark.parametrize(
    ("edit", "message"),
    [
        (lambda data: data.update(format=3), "formats 1 to 2, not 3. Upgrade"),
        (lambda data: data.pop("kind"), "not a tablezoo replay"),
        (lambda data: data.pop("seed"), "seed: Field required"),
        (lambda data: data.update(game="os:system"), "game: String should match"),
        (lambda data: data["options"].update(cards="other.toml"), "name a file"),
        (lambda data: data.update(size=[10**6, 10**6]), "size.0"),
        (lambda data: data["actions"].pop(), "11 actions for 13 positions"),
        (lambda data: data["policies"].pop(), "each of 2 seats"),
        (lambda data: data["steps"][3].update(player=5), "step 3 does not fit"),
        (lambda data: data["steps"][3].update(drawings=[0, 0, 10**6]), "drawing is missing"),
        (
            lambda data: data["steps"][3].update(texts=data["steps"][3]["drawings"]),
            "text is missing",
        ),
        (lambda data: data["parts"].append([len(data["parts"])]), "refers to a later part"),
        (lambda data: data["parts"].append(["script", 0]), "damaged replay"),
        (lambda data: first(data, "shape").__setitem__(2, '"><script>'), "should match pattern"),
        (lambda data: first(data, "text").__setitem__(2, float("nan")), "damaged replay"),
        (lambda data: first(data, "group").__setitem__(1, 0), "not a valid group"),
        (lambda data: data["parts"].__setitem__(0, '"/><script>'), "not a valid shape"),
        (lambda data: data["ending"]["titles"].pop(), "an ending or a pause does not fit"),
        (lambda data: data["ending"].update(scores=["a", 1]), "ending.scores"),
        (unfold_for_ever, "unfolds into more"),
    ],
)
def test_a_damaged_replay_is_refused(edited, edit, message):
    with pytest.raises(ValueError, match=message):
        load(edited(edit))


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (b"", "not a tablezoo replay"),
        (b"\x89PNG\r\n", "not a tablezoo replay"),
        (b'["tablezoo replay"]', "not a tablezoo replay"),
        (b'{"kind": "tablezoo replay", "format": 1, "ste', "damaged replay"),
        (b'{"kind": "tablezoo replay", "steps": ' + b"[" * 100_000, "damaged replay"),
    ],
    ids=["empty", "picture", "list", "cut short", "deep"],
)
def test_another_file_is_refused(tmp_path, content, message):
    (tmp_path / "file.json").write_bytes(content)
    with pytest.raises(ValueError, match=message):
        load(tmp_path / "file.json")


def test_an_oversized_replay_is_neither_read_nor_written(replay, tmp_path, monkeypatch):
    monkeypatch.setattr(replay_file, "MAX_BYTES", 1000)
    with pytest.raises(ValueError, match="is at most"):
        load(SAMPLE)
    with pytest.raises(ValueError, match="is at most"):
        replay.save(tmp_path / "game.json")
    assert not list(tmp_path.iterdir())


def test_a_replay_cannot_command_the_terminal(edited):
    replay = load(edited(lambda data: data["steps"][-1].update(status="\x1b[2Jgone")))
    assert "\x1b" not in watching.transcript(replay, None) + watching.position(replay, -1, 0)


def test_a_seat_s_transcript_keeps_the_others_secrets(replay):
    everything, own = watching.transcript(replay, None), watching.transcript(replay, 0)
    for secret in ("player_1 draws", "player_1 chooses"):
        assert secret in everything and secret not in own
    assert "player_0 draws" in own and "player_1 bids" in own


@pytest.mark.parametrize(("frames", "expected"), [(200, 13), (4, 4)])
def test_a_gif_has_a_frame_per_step_up_to_a_limit(replay, frames, expected):
    with Image.open(io.BytesIO(export.gif(replay, width=320, frames=frames))) as image:
        assert (image.n_frames, image.width) == (expected, 320)
