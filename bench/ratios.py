"""Turns kineo-bench's JSON on standard input into the table of ratios.

With --filter, it reads the names of the benchmarks instead, and prints a pattern for those that the table needs.
"""

import json
import re
import sys

# A benchmark with `kineo` in its name is compared with each that has one of these in that place. For example,
# game/all/kineo/20000 is compared with game/all/plain/20000. Each feature/NAME is compared with feature/none.
PEERS = ["plain", "columns", "memcpy", "pixman", "sdl", "pugixml", "simdjson", "source", "cpp"]

# Comparisons of kineo with itself, at another size or with another option.
PAIRS = [
    ("tick/kineo/1000000", "tick/kineo/100000"),
    ("frame/kineo_culled/100000", "frame/kineo/100000"),
    ("frame/kineo_2threads/100000", "frame/kineo/100000"),
    ("rig_frame/kineo_2threads/5000", "rig_frame/kineo/5000"),
    ("skeleton/kineo_2threads/1000", "skeleton/kineo/1000"),
    ("add_and_remove/kineo/1000000", "add_and_remove/kineo/10000"),
    ("contacts/kineo/60000", "contacts/kineo/6000"),
    ("raster_rotated/kineo_2threads", "raster_rotated/kineo"),
    ("blur_filter/kineo/256", "blur_filter/kineo/4"),
    ("blur_effect/kineo/257", "blur_effect/kineo/5"),
    ("blur_and_bloom/kineo_2threads", "blur_and_bloom/kineo"),
]
NANOSECONDS = {"ns": 1, "us": 1e3, "ms": 1e6, "s": 1e9}


def format_time(nanoseconds: float) -> str:
    unit, size = ("ms", 1e6) if nanoseconds >= 999.5e3 else ("µs", 1e3) if nanoseconds >= 999.5 else ("ns", 1.0)
    return f"{nanoseconds / size:.3g} {unit}"


def format_ratio(time: float, baseline: float) -> str:
    return f"{baseline / time:.2f}× as fast" if time < baseline else f"{time / baseline:.2f}× as long"


def comparisons(names: list[str]) -> list[tuple[str, str]]:
    """The pairs of benchmark and baseline among `names`, in the order of `names`."""
    pairs = []
    for name in names:
        baselines = [re.sub(r"/kineo(?=/|$)", f"/{peer}", name) for peer in PEERS]
        baselines.append(re.sub(r"^feature/\w+", "feature/none", name))
        baselines += [baseline for first, baseline in PAIRS if first == name]
        pairs += [(name, baseline) for baseline in baselines if baseline != name and baseline in names]
    return pairs


def without_shared_prefix(baseline: str, name: str) -> str:
    parts = baseline.split("/")
    for part in name.split("/"):
        if len(parts) == 1 or parts[0] != part or part == "kineo":
            break
        del parts[0]
    return "/".join(parts)


def print_filter() -> None:
    names = [line.removesuffix("/real_time") for line in sys.stdin.read().split()]
    needed = sorted({name for pair in comparisons(names) for name in pair})
    print(f"^({'|'.join(needed)})(/real_time)?$")


def print_table() -> None:
    repetitions = [run for run in json.load(sys.stdin)["benchmarks"] if run["run_type"] == "iteration"]
    # The fastest of each, since other load on a machine only ever adds time.
    repetitions.sort(key=lambda run: float(run["real_time"]), reverse=True)
    runs = list({run["run_name"]: run for run in repetitions}.values())
    runs.sort(key=lambda run: (run["family_index"], run["per_family_instance_index"]))  # They run in random order.
    times = {run["run_name"].removesuffix("/real_time"): run["real_time"] * NANOSECONDS[run["time_unit"]] for run in runs}
    print("| Benchmark | Time | Against | Time | Ratio |\n|---|--:|---|--:|---|")
    for name, baseline in comparisons(list(times)):
        print(f"| `{name}` | {format_time(times[name])} | `{without_shared_prefix(baseline, name)}` |",
              f"{format_time(times[baseline])} | {format_ratio(times[name], times[baseline])} |")
    for run in runs:
        for counter in ("bytes_per_sprite", "bytes_per_part"):
            if counter in run:
                print(f"\n`{run['run_name']}`: {run[counter]:.0f} {counter.replace('_', ' ')}")


if __name__ == "__main__":
    if "--filter" in sys.argv:
        print_filter()
    else:
        print_table()
