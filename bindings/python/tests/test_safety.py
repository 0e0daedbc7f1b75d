"""Nothing that outlives its world, and no thread, fork or Ctrl-C, crashes the interpreter."""

import gc
import threading
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest

import burgh

FOREVER = 10**12


def test_every_use_of_a_closed_world_raises(town):
    agent = town.entities("Transform")[0]
    with town:
        pass
    town.close()
    for name, member in vars(burgh.World.__base__).items():
        if isinstance(member, property):
            with pytest.raises(burgh.ClosedError):
                getattr(town, name)
    uses = [town.step, town.poses, town.fork, town.air, town.set, town.picture, town.entities]
    uses += [lambda: town.entity(agent), lambda: town.edit().__enter__(), lambda: burgh.run(town)]
    for use in uses:
        with pytest.raises(burgh.ClosedError):
            use()
    assert repr(town) == "<burgh.World closed>"


def test_arrays_outlive_a_step_an_edit_and_the_world(town):
    town.step(2000)
    arrays = [town.poses(), town.column("Transform"), town.air(), town.grid("air")]
    kept = [array.copy() for array in arrays]
    assert len(arrays[0]) > 0
    town.step(500)
    town.set(air={"cells": 16})
    town.close()
    assert all(map(np.array_equal, arrays, kept))


def test_a_view_holds_the_world_still_until_its_last_slice_goes(town):
    view = town.grid("wind", copy=False)
    assert np.shares_memory(view, town.grid("wind", copy=False))
    with pytest.raises(ValueError, match="WRITEABLE"):
        view.flags.writeable = True
    corner = view[:2, :2]
    del view
    for change in [town.step, town.set, lambda: town.edit().__enter__()]:
        with pytest.raises(BufferError):
            change()
    del corner
    town.step()


def test_a_view_keeps_its_memory_when_the_world_is_closed(square):
    # A block this large goes back to the system when it is freed, so a stray read would crash.
    run = burgh.run(square, ticks=1, air={"cells": 4200, "model": "cells", "statistics": False})
    view = run.grid("air")
    run.close()
    del run
    gc.collect()
    assert view.min() == 0


def test_a_view_that_is_taken_during_an_edit_outlives_its_undoing(town):
    before = town.hash
    with pytest.raises(BufferError), town.edit():
        town.set(wind={"speed": 20})
        view = town.grid("wind", copy=False)
    assert town.hash == before
    assert view.max() > 10 > town.grid("wind").max()


def test_a_stale_entity_and_a_finished_editor_raise(square, town):
    world = burgh.World(square)
    agent = world.entities("Body")[0]
    world.remove_entity(agent)
    for use in [world.entity, world.remove_entity, lambda dead: world.column("Body", [dead])]:
        with pytest.raises(burgh.StaleError):
            use(agent)
    with town.edit() as editor:
        pass
    with pytest.raises(burgh.StaleError):
        editor.populate()


def test_threads_that_share_a_world_take_turns(town):
    alone = burgh.run(town, ticks=40 * 50).hash

    def use(_):
        town.step(50)
        return town.poses(), town.air(), town.column("Transform"), town.hash

    with ThreadPoolExecutor(4) as pool:
        list(pool.map(use, range(40)))
    assert town.hash == alone


def test_closing_a_world_ends_another_thread_s_step(town):
    is_stepping = threading.Event()
    with ThreadPoolExecutor(1) as pool:
        stepping = pool.submit(town.step, FOREVER, progress=lambda share: is_stepping.set())
        is_stepping.wait()
        town.close()
        assert isinstance(stepping.exception(), burgh.ClosedError)


def test_stepping_releases_the_interpreter_s_lock(script):
    """With so long a switch interval, the other thread can run only while the lock is released."""
    script("""
        import sys, threading, burgh
        world = burgh.World(map={"size": 900}, threads=1,
                            spawners=[{"count": 5000, "at": [0, 0], "size": [200, 200]}])
        sys.setswitchinterval(1000)
        go, ran = threading.Lock(), []
        go.acquire()
        threading.Thread(target=lambda: ran.append(go.acquire())).start()
        go.release()
        pointer = world._as_parameter_
        for _ in range(1000):
            burgh.native.burgh_world_step(pointer, 1)
            if ran:
                break
        assert ran
    """)


def test_progress_rises_to_one(town):
    for work in [town.step, lambda ticks, **rest: burgh.run(town, ticks=ticks, **rest)]:
        shares = []
        work(1000, progress=shares.append)
        assert shares == sorted(shares) and shares[-1] == 1


def test_a_bar_is_drawn_if_asked_for_and_then_wiped(town, capsys):
    town.step(10)
    assert capsys.readouterr() == ("", "")
    town.step(4, progress=True)
    drawn = "".join(capsys.readouterr())
    assert "[#######---------------------]  25%" in drawn and drawn.endswith(" \r")


def test_an_exception_in_a_callback_stops_the_work(town):
    def fail(share):
        raise ZeroDivisionError

    for work in [town.step, burgh.run, burgh.sweep]:
        with pytest.raises(ZeroDivisionError):
            work(ticks=FOREVER, progress=fail)
    assert town.tick == 1


def test_ctrl_c_stops_a_step_a_run_and_a_sweep(script):
    script("""
        import os, signal, threading, warnings, burgh
        warnings.simplefilter("ignore")
        signal.signal(signal.SIGINT, signal.default_int_handler)

        def interrupted(work, **arguments):
            timer = threading.Timer(0.05, os.kill, (os.getpid(), signal.SIGINT))
            try:
                work(ticks=10**12, progress=lambda _: timer.ident or timer.start(), **arguments)
            except KeyboardInterrupt:
                return True

        town = {"population": {"residents": 100}}
        world = burgh.World(**town)
        assert interrupted(world.step)
        assert world.hash == burgh.run(ticks=world.tick, **town).hash
        assert interrupted(burgh.run, save="kept.burgh", **town)
        assert len(burgh.World.load("kept.burgh").residents) == 100
        assert interrupted(burgh.sweep, out="study", **town)
        assert list(burgh.Sweep("study").runs["status"]) == ["pending"]
    """)


def test_a_signal_is_never_lost_while_entities_are_listed(script):
    script("""
        import signal, burgh
        world = burgh.World(map={"size": 900},
                            spawners=[{"count": 20000, "at": [0, 0], "size": [800, 800]}])
        signal.signal(signal.SIGALRM, signal.default_int_handler)
        for attempt in range(200):
            try:
                signal.setitimer(signal.ITIMER_REAL, 0.0005 + attempt * 3e-6)
                while signal.getitimer(signal.ITIMER_REAL)[0] > 0:
                    world.entities("Body")
                for _ in range(1000):
                    world.tick
                raise AssertionError("it was lost")
            except KeyboardInterrupt:
                pass
        world.step()
    """)


def test_a_forked_process_goes_on_with_a_world_unless_it_was_in_use(script):
    script("""
        import multiprocessing, threading, warnings, burgh
        warnings.simplefilter("ignore")
        idle, busy = (burgh.World(population={"residents": 100}, start_hour=8, threads=3)
                      for _ in range(2))
        is_stepping = threading.Event()
        threading.Thread(target=busy.step, args=(10**12,), daemon=True,
                         kwargs={"progress": lambda _: is_stepping.set()}).start()
        is_stepping.wait()

        def work():
            try:
                busy.step()
            except burgh.ClosedError:
                return burgh.run(idle, ticks=1000)

        with multiprocessing.get_context("fork").Pool(1) as pool:
            run = pool.apply(work)
        idle.step(1000)
        assert run.hash == idle.hash
    """)
