"""Live worlds: stepping, reading, changing and editing."""

import copy
from pathlib import Path
from typing import get_args

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import burgh
from burgh._editor import Mode

FLOCK = {
    "burgh": 1,
    "tick_seconds": 0.1,
    "map": {"size": 200},
    "steering": [{"name": "flock", "behaviours": ["separation", "cohesion", "wander"]}],
    "spawners": [{"steering": "flock", "count": 30, "at": [0, 0], "size": [30, 30]}],
}
WAYS_TO_COPY = [burgh.World.fork, copy.deepcopy, lambda world: burgh.run(world, ticks=0).fork()]


@given(st.lists(st.tuples(st.integers(0, 600), st.sampled_from(WAYS_TO_COPY)), max_size=4))
def test_no_way_of_cutting_up_a_run_changes_it(stages):
    world = burgh.World(FLOCK)
    for ticks, duplicate in stages:
        world.step(ticks)
        _ = world.poses(), world.column("Body"), world.summary
        world = duplicate(world)
    assert world.hash == burgh.run(FLOCK, ticks=sum(ticks for ticks, _ in stages)).hash


@given(st.lists(st.tuples(*[st.floats(-90, 90)] * 2), min_size=1, max_size=20))
def test_agents_are_read_back_where_they_were_put(places):
    world = burgh.World(map={"size": 200}, agents=[{"at": place} for place in places])
    agents = world.entities("Body")[np.argsort(world.column("AgentNumber"))]
    assert np.array_equal(world.column("Transform", agents)["position"][:, :2], places)
    poses = world.poses()
    positions = world.column("Transform", poses["entity"])["position"]
    assert np.array_equal(poses["position"], positions.astype(np.float32))


def test_a_step_is_in_ticks_seconds_or_hours(square):
    world = burgh.World(square)
    world.step()
    world.step(seconds=10)
    world.step(hours=0.01)
    assert (world.tick, world.seconds) == (1 + 20 + 72, 46.5)
    for wrong, error in [(-1, ValueError), (1.5, TypeError)]:
        with pytest.raises(error):
            world.step(wrong)
    with pytest.raises(ValueError, match=r"0\.5 seconds"):
        world.step(seconds=0.1)


def test_columns_span_chunks():
    spawner = {"count": 10_000, "at": [0, 0], "size": [300, 300]}
    world = burgh.World(map={"size": 400}, spawners=[spawner])
    assert np.array_equal(np.sort(world.column("AgentNumber")), np.arange(10_000))
    assert world.column("Velocity").shape == (10_000, 3)
    assert len(world.entities("Transform", without="Body")) == 0


def test_poses_lie_between_ticks(square):
    world = burgh.World(square)
    world.step(10)
    before = world.poses()["position"]
    world.step()
    after = world.poses()["position"]
    assert not np.array_equal(before, after)
    np.testing.assert_allclose(world.poses(fraction=0.5)["position"], (before + after) / 2, 1e-6)


def test_vehicles_have_poses_as_they_drive():
    world = burgh.World(population={"residents": 500}, traffic={}, start_hour=8)
    world.step(1500)
    driving = world.entities("TrafficVehicle", without="TrafficParked")
    poses = world.poses("TrafficVehicle", without="TrafficParked")
    assert len(driving) > 0 and np.array_equal(poses["entity"], driving)


def test_a_fork_has_the_threads_that_were_asked_for(square):
    run = burgh.run(square, threads=3)
    forks = run.fork(), run.fork().fork(), run.fork(threads=2)
    assert [burgh.native.burgh_world_thread_count(fork) for fork in forks] == [3, 3, 2]


def test_poses_reuse_an_array_that_has_room(square):
    world = burgh.World(square)
    first = world.poses()
    world.step(10)
    assert np.shares_memory(world.poses(reuse=first), first)
    assert np.array_equal(first, world.poses())
    assert np.array_equal(world.poses(reuse=first[:1]), first)
    for wrong in [first[::-1], np.zeros(100)]:
        with pytest.raises(ValueError, match="reused"):
            world.poses(reuse=wrong)


def test_a_save_loads_with_changes(town):
    town.step(100)
    town.save("town.burgh")
    assert burgh.World.load("town.burgh").hash == town.hash
    loaded = burgh.World.load("town.burgh", wind={"from": 90})
    assert loaded.hash == town.fork({"wind.from": 90}).hash != town.hash
    assert (loaded.grid("wind")[..., 0] < 0).all()


def test_sources_are_added_changed_and_removed(square):
    world = burgh.World(square)
    world.step()
    before = world.sample([100, 100])
    kiln = {"name": "kiln", "x": 0, "y": -100, "grams_per_second": 2}
    world.set({"air.sources.plant.grams_per_second": 3})
    world.step(seconds=120)
    assert world.sample([100, 100]) == pytest.approx(3 * before, rel=1e-3)
    world.set({"air.sources.plant": None}, sources=[kiln])
    assert world.sources[list(kiln)].to_dict("records") == [kiln]
    with pytest.raises(burgh.Error, match="cannot change"):
        world.set(map={"size": 50})


def test_an_agent_is_given_a_goal_and_a_way_to_steer():
    world = burgh.World(FLOCK)
    world.set(steering=[{"name": "homing", "behaviours": ["arrive"]}])
    assert world.steering("homing")["behaviours"][0]["kind"] == "arrive"
    leader, follower = world.entities("Body")[:2]
    for agent, goal in [(leader, {"position": [60, 40, 0]}), (follower, {"entity": leader})]:
        world.steer(agent, "homing")
        world.change_entity(agent, Goal=goal)
    assert world.entity(follower)["Goal"]["entity"] == leader
    world.step(seconds=120)
    places = world.column("Transform", [leader, follower])["position"]
    np.testing.assert_allclose(places, [[60, 40, 0]] * 2, atol=1)


def test_a_house_on_a_new_street_is_lived_in(town):
    before = len(town.residents)
    with town.edit() as editor:
        street = editor.add_street([(0, 0), (0, 900)], name="Long Lane", street_class="path")
        house = editor.add_building([(6, 880), (16, 880), (16, 890), (6, 890)], name="Far End")
        editor.populate(3)
    assert len(town.residents) == before + 3
    assert town.streets.set_index("street").loc[street, "name"] == "Long Lane"

    with town.edit() as editor:
        editor.change_street(street, width=5, closed=["bicycle"], barred=((), get_args(Mode)))
        editor.change_building(house, use="mixed")
    assert town.streets.set_index("street").loc[street, "width"] == 5
    assert list(town.buildings.set_index("building").loc[house, ["name", "use"]]) == [
        "Far End",
        "mixed",
    ]

    with town.edit() as editor:
        editor.remove_building(house)
        editor.remove_street(street)
    town.step(100)
    assert house not in town.buildings["building"].to_numpy()
    assert street not in town.streets["street"].to_numpy()


def test_a_closed_street_carries_no_cars():
    world = burgh.World(population={"residents": 300}, traffic={}, start_hour=7.5)
    roads = burgh.run(world, seconds=600).roads
    busiest = roads.loc[roads["vehicles"].idxmax(), "way"]
    with world.edit() as editor:
        for street in world.streets.query(f"way == {busiest}")["street"]:
            editor.change_street(street, closed="vehicles")
    assert burgh.run(world, seconds=600).roads.query(f"way == {busiest}")["vehicles"].sum() == 0


@pytest.mark.parametrize(
    ("mistake", "error"),
    [
        (lambda editor: editor.remove_building(987654), burgh.Error),
        (lambda editor: editor.change_street(987654, width=3), burgh.Error),
        (lambda editor: editor.add_street([(0, 0), (np.nan, 1)]), burgh.Error),
        (lambda editor: editor.add_street([1, 2, 3]), ValueError),
        (lambda editor: editor.change_street(1, point_count=99), TypeError),
        (lambda editor: editor.change_street(1, lanes=(257, 1)), ValueError),
        (lambda editor: editor.change_street(1, barred=["motor"]), ValueError),
        (lambda editor: editor.change_building(1, use="castle"), ValueError),
    ],
)
def test_an_edit_that_fails_is_undone(town, mistake, error):
    before = town.hash
    with pytest.raises(error), town.edit() as editor:
        editor.remove_street(2)
        editor.populate()
        mistake(editor)
    assert town.hash == before


def test_a_world_writes_a_run_s_folder(town):
    town.step(100)
    town.write("out")
    assert town.hash in Path("out/summary.json").read_text()
    assert Path("out/report.html").exists()
