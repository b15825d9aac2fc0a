from tablezoo.engine.drawing.parts import Group
from tablezoo.games.holy_roller.display import guide
from tablezoo.games.holy_roller.rules.final_battle import begin_final_battle
from tablezoo.viewer.pictures import table_picture
from tests.games.holy_roller.tables import HolyTable


def told(table, name):
    view = table.position.view(table.player)
    return view.explain(view.legal_actions[table.legal().index(name)])


def setting_of(table, tip):
    groups = [table_picture(table.position, table.player).root]
    for group in groups:
        groups += [part for part in group.parts if isinstance(part, Group)]
    return next(group.setting for group in groups if group.setting.tip.startswith(tip))


def test_the_final_battle_says_what_each_strike_spends():
    table = HolyTable(evil=["Gluttony", "Gluttony", "Witch"], hands=[["Holy Water"]])
    table.run(begin_final_battle, table.state, table.cards)
    table.carry_on()
    assert told(table, "defeat Gluttony").cost == "your last artifact, Holy Water"
    by_dice = told(table, "spend dice on Gluttony")
    assert by_dice.cost.endswith(f"of the {table.state.dice_count} gathered dice")
    assert "1 of 2 Gluttony, which leaves 2 evil" in by_dice.effect


def test_a_kind_of_die_is_explained_by_its_faces():
    faces = "2 Song, 1 Prayer, 1 Symbol and 2 blank"
    assert faces in guide.terms(HolyTable().scene)["ivory"]
    assert faces in told(HolyTable(pool=["iron"] * 2).roll(), "take ivory die").effect


def test_the_question_offers_no_roll_that_is_not_legal():
    table = HolyTable(saints=["Saint Lucy"], held=[["ivory Song", "ivory Prayer"]]).roll()
    assert "roll" not in table.legal()
    assert "must roll at least one" in guide.question(table.scene)
    table.do("choose ivory Song")
    assert guide.question(table.scene) is None and "keep 1 symbol" in told(table, "roll").effect


def test_your_die_can_be_clicked_to_place_it():
    table = HolyTable(evil=["Murder", "Witch"], held=[["iron Sword", "ivory Prayer"]]).deploy()
    for kind, face in (("iron", "Sword"), ("ivory", "Prayer")):
        carried = setting_of(table, f"{kind} {face}").actions
        live = [a for a in table.position.legal_actions() if a in carried]
        wanted = [name for name in table.legal() if name.startswith(f"place {face}")]
        assert [table.position.action_name(action) for action in live] == wanted
    assert any(name.startswith("place") for name in table.legal())


def test_the_discards_list_their_effects():
    table = HolyTable()
    table.state.discards[table.artifact_names.index("Holy Water")] = 2
    assert "\nHoly Water x2: " in setting_of(table.deploy(), "Discards").tip


def test_passing_with_an_attack_in_hand_asks_first():
    table = HolyTable(
        saints=["Saint Lucy"], evil=["Witch"], held=[["ivory generic attack"]]
    ).deploy()
    passing = told(table, "pass")
    assert passing.cost == "your 1 attack" and passing.warning
