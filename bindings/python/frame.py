"""Python's side of the benchmark python-frame. bench/frame.cpp starts it, and has the protocol."""

import sys
import time

import burgh

world = burgh.World(sys.argv[1], threads=1)
poses = world.poses(fraction=0.5)
for line in sys.stdin:
    started = time.perf_counter_ns()
    for _ in range(int(line)):
        world.step()
        poses = world.poses(fraction=0.5, reuse=poses)
    print(time.perf_counter_ns() - started, len(poses), world.hash, flush=True)
