"""Taking moves back, asking first, pauses and new deals, whatever shows the table."""

from pathlib import Path

import pytest

import tablezoo
from tablezoo.viewer.printing import game_title, watch_command
from tablezoo.viewer.replay import first_difference
from tablezoo.viewer.table.human_game import HumanGame
from tablezoo.viewer.table.snapshot import snapshot
from tests.variants import GAMES
from tests.viewer.tables import play_until

HEARD = []


class Listener:
    def hear(self, lines):
        HEARD.extend(lines)

    def act(self, view):
        return view.legal_actions[0]


def listener(game, seed):
    return Listener()


def table_of(human):
    return {**snapshot(human), "moment": None}


@pytest.mark.parametrize("name", GAMES)
def test_a_move_taken_back_leaves_no_trace_and_showed_nothing(name):
    game = tablezoo.load(name)
    plain, wavering = (HumanGame(game, seed=3) for _ in range(2))
    wavering.deal_id, script = plain.deal_id, tablezoo.policy("scripted", game)
    for _ in range(6):
        for human in (plain, wavering):
            human.let_others_move()
        moves = wavering.moves()
        if trial := next((move for move in moves[::-1] if not move.final and moves[1:]), None):
            foreseen = wavering.view().sample(1)
            foreseen.apply(trial.action)
            wavering.move(trial.action)
            assert wavering.view().text == foreseen.text(wavering.seat)
            assert wavering.last_choice == trial.name
            wavering.take_back()
            assert table_of(wavering) == table_of(plain)
        action = script.act(plain.view())
        for human in (plain, wavering):
            human.move(action)
    assert wavering.actions == plain.actions


def test_a_move_that_draws_a_card_stands():
    human = HumanGame(tablezoo.load("lowball"), seed=3)
    human.move(human.view().legal_actions[0])
    with pytest.raises(ValueError, match="nothing to take back"):
        human.take_back()


def test_a_roll_stands_though_the_turn_goes_on():
    human = HumanGame(tablezoo.load("holy_roller", players=1), seed=3)
    play_until(human, lambda: "roll" in [move.name for move in human.moves()])
    human.move(next(move.action for move in human.moves() if move.name == "roll"))
    assert not human.waiting and human.last_choice is None


def test_neither_opponent_nor_adviser_hears_of_a_move_taken_back():
    name = f"{__name__}:listener"
    human = HumanGame(tablezoo.load("roil"), seed=3, others=[name], hint=name)
    end_turn, play, *_ = human.moves()
    human.move(play.action)
    human.hint()
    assert f"player_0 plays {play.name.removeprefix('play ')}" in HEARD
    assert first_difference(human.replay()) is None
    human.take_back()
    HEARD.clear()
    human.hint()
    human.move(end_turn.action)
    while not human.waiting:
        human.move(human.moves()[0].action)
    human.let_others_move()
    assert "It is the turn of player_1" in HEARD and not any(" plays " in line for line in HEARD)


def test_an_only_move_waits_if_it_would_end_the_chance_to_take_back():
    human = HumanGame(tablezoo.load("roil"), seed=3)
    play_until(human, lambda: human.last_choice and [m.name for m in human.moves()] == ["end turn"])
    assert not human.moves()[0].automatic


def test_a_move_that_ends_the_game_asks_first_unless_all_do():
    human = HumanGame(tablezoo.load("two_heirs"), seed=3)
    play_until(human, lambda: len({move.explanation.ends_game for move in human.moves()}) == 2)
    assert all(move.asks for move in human.moves() if move.explanation.ends_game)
    assert not all(move.asks for move in human.moves())
    human = HumanGame(tablezoo.load("lowball"), seed=3)
    play_until(human, lambda: len(human.actions) >= 10)
    assert not any(move.asks for move in human.moves())


def test_the_table_stands_still_at_the_end_of_a_hand():
    human = HumanGame(tablezoo.load("roil", hands=2), seed=3)
    play_until(human, lambda: human.halts)
    table = snapshot(human)
    pause = table["pause"]
    assert pause["recap"]["titles"][0] == "Hand 1 of 2 is over"
    assert "hand 1 of 2" in pause["svg"] and "hand 2 of 2" in table["svg"]
    assert table["log"][pause["log_length"]]["text"] == "Hand 2 of 2 is dealt"
    human.resume()
    assert snapshot(human)["pause"] is None


@pytest.mark.filterwarnings("error")
def test_a_checkpoint_for_other_options_is_warned_of_only_when_it_is_chosen():
    human = HumanGame(tablezoo.load("roil", hands=2))
    trained = [entrant.name for entrant in human.offered].index("trained")
    with pytest.warns(UserWarning, match="hands=2"):
        human.deal(0, [0, trained])


def test_a_new_game_keeps_or_changes_the_role_and_the_order_of_the_others():
    game = tablezoo.load("root", factions="marquise,eyrie,alliance")
    human = HumanGame(game, seat="eyrie", others=["random", "scripted"])
    assert human.roles == ["marquise", "eyrie", "alliance"] and human.role == 1
    for role in (1, 2, 0, 1, 1):
        human.deal(human.seat, human.choices, role)
        assert human.view().sample().roles()[human.seat] == human.roles[role]
        others = [human.offered[human.choices[(human.seat + n) % 3]].name for n in (1, 2)]
        assert others == ["random", "scripted"] and human.role == role


def test_the_command_for_a_saved_game_is_never_read_as_a_flag():
    assert not watch_command(Path("-a.json")).split()[-1].startswith("-")


def test_a_games_title_keeps_its_small_words_and_its_version_small():
    assert game_title("quest_for_colors-v1") == "Quest for Colors v1"
