"""Turns kineo-bench's JSON on standard input into the table of ratios. With --filter, prints the benchmarks it needs."""

import json
import sys

# Ours, the peer, and the goal: how many times faster, or if negative, at most how many times as long.
ROWS: list[tuple[str, str, float | None]] = [
    ("tick/kineo/100000", "tick/plain/100000", 7),
    ("tick/kineo/1000000", "tick/kineo/100000", -20),
    ("tick_mixed/kineo/100000", "tick_mixed/plain/100000", 3),
    ("player/kineo/100000", "player/plain/100000", -1.5),
    ("tween/kineo/100000", "tween/plain/100000", 5),
    ("frame/kineo/100000", "frame/plain/100000", 2.5),
    ("frame/kineo/100000", "frame/memcpy/100000", -1.5),
    ("frame/kineo_culled/100000", "frame/kineo/100000", None),
    ("frame/kineo_2threads/100000", "frame/kineo/100000", None),
    ("rig_frame/kineo/5000", "rig_frame/memcpy/5000", -1.5),
    ("rig_frame/kineo_2threads/5000", "rig_frame/kineo/5000", None),
    ("add_and_remove/kineo/1000000", "add_and_remove/kineo/10000", None),
    ("raster_rotated/kineo", "raster_rotated/pixman", 3.5),
    ("raster_rotated/kineo", "raster_rotated/sdl", None),
    ("raster_rotated/kineo_2threads", "raster_rotated/kineo", 1.7),
    ("raster_blit/kineo", "raster_blit/pixman", 1),
    ("blur_filter/kineo/256", "blur_filter/kineo/4", None),
    ("blur_effect/kineo/257", "blur_effect/kineo/5", None),
    ("blur_and_bloom/kineo_2threads", "blur_and_bloom/kineo", None),
    ("achx_load/kineo", "achx_load/pugixml", -3),
    ("rig_load/kineo", "rig_load/simdjson", -3),
]
NANOSECONDS = {"ns": 1, "us": 1e3, "ms": 1e6, "s": 1e9}


def spelled(nanoseconds: float) -> str:
    unit, size = ("ms", 1e6) if nanoseconds >= 999.5e3 else ("µs", 1e3) if nanoseconds >= 999.5 else ("ns", 1.0)
    return f"{nanoseconds / size:.3g} {unit}"


def ratio_and_goal(ours: float, peer: float, goal: float | None) -> str:
    faster = goal > 0 if goal else ours < peer
    ratio = f"{peer / ours:.1f}× faster" if faster else f"{ours / peer:.1f}× as long"
    if goal is None:
        return f"{ratio} |"
    met = peer / ours >= goal if faster else ours / peer <= -goal
    return f"{ratio} | {abs(goal)}×, {'met' if met else '**missed**'}"


def main() -> None:
    if "--filter" in sys.argv:
        names = sorted({name for row in ROWS for name in row[:2]})
        print(f"^({'|'.join(names)})(/real_time)?$")
        return
    runs = [run for run in json.load(sys.stdin)["benchmarks"] if run.get("aggregate_name") == "median"]
    times = {run["run_name"].removesuffix("/real_time"): run["real_time"] * NANOSECONDS[run["time_unit"]] for run in runs}
    print("| Benchmark | Time | Against | Time | Ratio | Goal |\n|---|--:|---|--:|---|---|")
    for ours, peer, goal in ROWS:
        if ours in times and peer in times:
            against = peer.split("/", 1)[1]
            print(f"| `{ours}` | {spelled(times[ours])} | `{against}` | {spelled(times[peer])} |",
                  ratio_and_goal(times[ours], times[peer], goal), "|")
    for run in runs:
        for counter in ("bytes_per_sprite", "bytes_per_part"):
            if counter in run:
                print(f"\n`{run['run_name']}`: {run[counter]:.0f} {counter.replace('_', ' ')}")


if __name__ == "__main__":
    main()
