import pickle

import numpy as np
import pytest

import tercio

FIELD = """
Name: Field
Packs: [skirmish]
Map: {Width: 64, Height: 64}
Fog: true
Players: [{Name: red}, {Name: blue}]
Placements:
  - {Controller: Soldier, InstanceId: ada, Player: red, Position: [4.5, 4.1],
     AttributeOverrides: {AttackSpeed: 1.64}}
  - {Controller: Soldier, InstanceId: bob, Player: blue, Position: [60, 60]}
  - {Controller: Soldier, Position: [0, 0]}
"""


@pytest.fixture
def sim():
    return tercio.Sim(tercio.loads(FIELD))


def test_a_match_ends_with_the_hash_of_the_command_line(marines, command_line):
    sim = tercio.Sim(tercio.load(marines), seed=1)
    for seed in (5, 6):
        sim.reset(seed)
        expected = command_line("run", marines, "--seed", seed)
        assert (sim.run(), sim.tick, sim.hash()) == tuple(
            expected[key] for key in ("winner", "ticks", "hash")
        )


def test_arrays_have_a_row_for_each_entity(sim):
    assert sim.alive().tolist() == [False, False, True, True, True]
    assert sim.owners().tolist() == [0, 1, 0, 1, -1]
    assert sim.positions()[2:] == pytest.approx(np.array([[4.5, 4.1], [60, 60], [0, 0]]), abs=1e-9)
    assert sim.handles()[2] == sim.scenario.instances["ada"][0]
    assert sim.scenario.controllers[sim.controllers()[3]] == "Soldier"
    speeds = sim.attribute("AttackSpeed")
    assert speeds[2] == 1.64 and np.isnan(speeds[0])
    assert sim.has_tag("Armor.Class").tolist() == [False, False, True, True, True]
    assert sim.visible("red")[2:4].tolist() == [True, False]


def test_stored_columns_agree_with_the_arrays(marines):
    sim = tercio.Sim(tercio.load(marines))
    sim.step(50)
    columns = sim.columns()
    assert columns["match"]["tick"][0] == 50
    assert (columns["entity.position"] / 2**32 == sim.positions()).all()
    assert (columns["entity"]["player"] == sim.owners()).all()


def test_a_command_moves_a_unit_and_earlier_arrays_stay(sim):
    before = sim.positions()
    mine = sim.handles()[sim.alive() & (sim.owners() == 0)]
    sim.command("red", "Ability.Movement.Move", mine, (10, 4.1))
    sim.command("red", "Ability.Movement.Move", mine, np.array([10.0, 9.0]), mode="queued")
    sim.command("red", "Ability.Movement.Stop", mine[:0])
    sim.step()
    assert sim.refusals() == []
    sim.step(150)
    assert sim.positions()[2] == pytest.approx([10, 9], abs=0.2)
    assert before[2, 0] == 4.5


def test_an_illegal_order_is_refused_with_its_reason(sim):
    ada, bob = sim.handles()[2:4]
    sim.command("red", "Ability.Attack.Basic", bob, ada)
    sim.step()
    assert sim.refusals() == [("red", bob, "the player does not own the unit")]


def test_a_snapshot_plays_on_alike_in_another_match(marines):
    first, second = (tercio.Sim(tercio.load(marines), seed) for seed in (3, 4))
    first.step(40)
    second.restore(first.snapshot())
    assert (first.run(), first.hash()) == (second.run(), second.hash())


def test_a_pickled_scenario_plays_alike(marines):
    scenario = tercio.load(marines)
    first, second = (tercio.Sim(it) for it in (scenario, pickle.loads(pickle.dumps(scenario))))
    assert (first.run(), first.hash()) == (second.run(), second.hash())


@pytest.mark.parametrize(
    ("mistake", "cause"),
    [
        (lambda sim: tercio.loads("Name: A\nPacks: [skirmsh]"), "2:9.*did you mean `skirmish`"),
        (lambda sim: sim.attribute("Helth"), "did you mean `Health`"),
        (lambda sim: sim.command("green", "Ability.Movement.Stop"), "unknown player"),
        (lambda sim: sim.command("red", "Ability.Movement.Mov"), "did you mean"),
        (lambda sim: sim.command("red", "Ability.Movement.Move", mode="later"), "unknown mode"),
        (lambda sim: sim.command("red", "Ability.Movement.Move", target=(np.nan, 0)), "range"),
        (lambda sim: sim.command("red", "Ability.Movement.Move", value=1e300), "range"),
        (lambda sim: sim.command("red", "Ability.Movement.Stop", [2]), "2 is not a handle"),
        (lambda sim: sim.command("red", "Ability.Movement.Stop", sim.alive()), "not a handle"),
        (lambda sim: sim.command("red", "Ability.Movement.Move", target=(1, 2, 3)), "neither"),
        (lambda sim: sim.restore(sim.snapshot()[:-1]), "whole rows"),
        (lambda sim: tercio.Sim(sim.scenario, threads=1025), "from 1 to 1024"),
    ],
)
def test_bad_input_names_its_cause_and_changes_nothing(sim, mistake, cause):
    before = sim.hash()
    with pytest.raises(tercio.TercioError, match=cause):
        mistake(sim)
    assert sim.hash() == before
