"""Shows that ten times the input costs each reader about ten times the time and memory.

usage: scripts/scaling [--kineo PROGRAM] [WORD...]

Along each axis it writes files of size n and 10n, and has `kineo check` load them, or `kineo pack` pack them. It prints
the best processor time of three runs and the peak memory, both less those of n = 1, and fails if either grows more than
25-fold. With WORDs, only the axes whose names hold one are run.
"""
import argparse
import json
import os
import random
import struct
import subprocess
import sys
import tempfile
import zlib
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import Any

Json = Any
Files = dict[str, Any]

MAX_GROWTH = 25  # Quadratic is 100. Linear measures 6 to 16, because of caches and doubling arrays.


def png(width: int, height: int, rgba_rows: Iterable[bytes] | None = None) -> bytes:
    def chunk(kind: bytes, data: bytes) -> bytes:
        return struct.pack(">I", len(data)) + kind + data + struct.pack(">I", zlib.crc32(kind + data))

    head = chunk(b"IHDR", struct.pack(">IIBBBBB", width, height, 8, 0 if rgba_rows is None else 6, 0, 0, 0))
    pixels = bytes((width + 1) * height) if rgba_rows is None else b"".join(b"\0" + row for row in rgba_rows)
    return b"\x89PNG\r\n\x1a\n" + head + chunk(b"IDAT", zlib.compress(pixels)) + chunk(b"IEND", b"")


def each(n: int, item: Callable[[int], Any]) -> list[Any]:
    return [item(i) for i in range(n)]


def lines(n: int, line: Callable[[int], str]) -> str:
    return "\n".join(each(n, line))


# A `Files` maps each name to text, bytes or data to write as JSON. The first file is the one that is loaded.


def achx(chains: str) -> Files:
    return {"a.achx": f"<AnimationChainArraySave><CoordinateType>Pixel</CoordinateType>{chains}</AnimationChainArraySave>"}


def chain(frames: str, name: str = "c") -> str:
    return f"<AnimationChain><Name>{name}</Name>{frames}</AnimationChain>"


def frame(i: int, more: str = "", texture: str = "s.png") -> str:
    return (f"<Frame><TextureName>{texture}</TextureName><FrameLength>0.1</FrameLength>"
            f"<RelativeX>{i}</RelativeX>{more}</Frame>")


def circles(inside: str) -> str:
    return f"<ShapeCollectionSave><CircleSaves>{inside}</CircleSaves></ShapeCollectionSave>"


def circle(i: int) -> str:
    return f"<CircleSave><Name>s{i}</Name><SizeInterpolation>Linear</SizeInterpolation></CircleSave>"


def achj(chains: Json) -> Files:
    return {"a.achj": {"coordinateType": "Pixel", "animationChains": chains}}


def json_frame(i: int) -> Json:
    return {"textureName": "s.png", "frameLength": 0.1, "relativeX": i}


def bank(clips: Json) -> Files:
    return {"a.json": {"id": "a", "spritesheetPath": "s.png", "frameWidth": 1, "frameHeight": 1, "columns": 8,
                       "animations": clips}}


def listed_sheets(sheets: int, key: str, clips: Json) -> Files:
    return {"a.json": {"bankId": "a", "spritesheets": each(sheets, lambda i: {"id": f"s{i}", "path": f"{i}.png"}), key: clips}}


def graph(states: int, transitions: Json, parameters: int = 1) -> Files:
    return {"a.json": {"graphName": "a", "defaultState": "s0", "states": each(states, lambda i: {"name": f"s{i}"}),
                       "parameters": each(parameters, lambda i: {"name": f"p{i}"}), "transitions": transitions}}


def key(tick: int, elements: Json, **more: Json) -> Json:
    return {"I": tick, "DU": 1, "E": elements, **more}


def sprite(i: int, name: str = "0") -> Json:
    return {"ASI": {"N": name, "MX": [1, 0, 0, 1, i, 0]}}


def one_frame(elements: Json) -> Json:
    return {"L": [{"FR": [key(0, elements)]}]}


def rig(timeline: Json, symbols: Iterable[Json] = (), sprites: int = 1) -> Files:
    atlas = each(sprites, lambda i: {"SPRITE": {"name": str(i), "x": 0, "y": 0, "w": 8, "h": 8}})
    return {"Animation.json": {"AN": {"TL": timeline}, "SD": {"S": list(symbols)}},
            "spritemap1.json": {"ATLAS": {"SPRITES": atlas}, "meta": {"image": "s.png"}}}


def instances(n: int) -> Json:
    return one_frame(each(n, lambda i: {"SI": {"SN": f"s{i}", "IN": f"point{i}"}}))


RECT = {"x": 0, "y": 0, "w": 8, "h": 8}


def sheet(names: Iterable[str], meta: Json = None, more: Json = None, **entry: Json) -> Files:
    frames = {name: {"frame": RECT, **entry} for name in names}
    return {"a.json": {"frames": frames, "meta": {"image": "s.png", **(meta or {})}, **(more or {})}}


def sparrow(names: Iterable[str]) -> Files:
    sprites = "\n".join(f'<SubTexture name="{name}" width="8" height="8"/>' for name in names)
    return {"a.xml": f'<TextureAtlas imagePath="s.png">{sprites}</TextureAtlas>'}


def godot(textures: int, clips: Iterable[Iterable[int]]) -> Files:
    atlases = lines(textures, lambda i: f'[sub_resource type="AtlasTexture" id="{i}"]\natlas = ExtResource("1")\n'
                                        "region = Rect2(0, 0, 8, 8)")
    animations = ",".join('{"name": &"c%d", "frames": [%s]}' % (i, ",".join(f'SubResource("{j}")' for j in frames))
                          for i, frames in enumerate(clips))
    return {"a.tres": '[gd_resource type="SpriteFrames" format=3]\n[ext_resource type="Texture2D" path="s.png" id="1"]\n'
                      f"{atlases}\n[resource]\nanimations = [{animations}]\n"}


def block(kind: int, data: bytes) -> bytes:
    return struct.pack("<IH", len(data) + 6, kind) + data


def aseprite(frames: int, layers: int = 1, tags: int = 0) -> Files:
    """Every cel is a different picture, of 1 to 4 pixels a side."""
    def cel(layer: int, i: int) -> bytes:
        width, height = 1 + i % 4, 1 + i // 4 % 4
        pixels = (i.to_bytes(3, "little") + b"\xff") * width * height
        return block(0x2005, struct.pack("<HhhBH7xHH", layer, 0, 0, 255, 0, width, height) + pixels)

    first = each(layers, lambda i: block(0x2004, struct.pack("<6HB3xH", 1, 0, 0, 0, 0, 0, 255, 0)))
    first.append(block(0x2018, struct.pack("<H8x", tags) + b"".join(each(tags, lambda i: struct.pack("<15xxxH5s", 5, b"%05d" % i)))))
    file = [struct.pack("<I5H", 0, 0xA5E0, frames, 4, 4, 32).ljust(128, b"\0")]
    for i in range(frames):
        chunks = (first if i == 0 else []) + [cel(layer, i) for layer in range(layers)]
        file.append(block(0xF1FA, struct.pack("<HH2xI", 0, 100, len(chunks)) + b"".join(chunks)))
    return {"a.aseprite": b"".join(file)}


def table(n: int) -> Files:
    return {"animation/animationTable.json": each(n, lambda i: f"move{i}")}


def script(*parts: str) -> Files:
    return {"scene/a.txt": "\n".join(parts), "figure/s.png": png(8, 8)}


def figures(n: int) -> str:
    return lines(n, lambda i: f"changeFigure:s.png -id=figure{i};")


def move(i: int, target: str = "figure0") -> str:
    return f'setTransform:{{"position":{{"x":{i}}}}} -target={target};'


def sprites(n: int) -> Files:
    """Sheets of a hundred 32-pixel frames, which all differ, in their trimmed sizes too."""
    files: Files = {}
    chance = random.Random(1)
    colors = [chance.randbytes(3) + b"\xff" for _ in range(16)]
    for first in range(0, n, 100):
        rows = []
        for _ in range(min(100, n - first)):
            width, height = chance.randint(8, 30), chance.randint(8, 30)
            rows += [b"".join(chance.choices(colors, k=width if y < height else 0)).ljust(128, b"\0") for y in range(32)]
        files[f"a/s{first}x.png"] = png(32, len(rows), rows)
        files[f"a/s{first}x.kineo.json"] = {"version": 1, "load": {"grid": [32, 32]}}
    return files


PACK = ("pack", "a", "-o", "a.kineo")

# Each axis has a name, n, and a function that makes the files. Each "missing" or "unknown" item causes a warning.
AXES: list[tuple[Any, ...]] = [
    ("achx chains", 10_000, lambda n: achx(lines(n, lambda i: chain(frame(i), f"c{i}")))),
    ("achx frames", 20_000, lambda n: achx(chain(lines(n, frame)))),
    ("achx missing textures", 500, lambda n: achx(chain(lines(n, lambda i: frame(i, texture=f"{i}.png"))))),
    ("achx repeated fields", 10_000, lambda n: achx(lines(n, lambda i: chain(frame(i, "<RelativeX>0</RelativeX>"))))),
    ("achx interpolated shapes", 4_000, lambda n: achx(chain(frame(0, circles(lines(n, circle))) * 2))),
    ("achj chains", 5_000, lambda n: achj(each(n, lambda i: {"name": f"c{i}", "frames": [json_frame(i)]}))),
    ("achj frames", 8_000, lambda n: achj([{"frames": each(n, json_frame)}])),
    ("achj unknown keys", 20_000, lambda n: achj([{f"k{i}": i for i in range(n)}])),
    ("bank chained clips", 4_000, lambda n: bank(each(n, lambda i: {
        "name": f"c{i}", "loop": False, "nextAnimation": f"c{(i + 1) % n}", "frameRange": {"start": 0, "end": 0}}))),
    ("bank frames", 6_000, lambda n: bank([{"name": "c", "loop": True, "frames": [{"srcRect": RECT, "events": ["e"]}] * n}])),
    ("bank keyed clips", 6_000, lambda n: {"a.json": {
        "bankId": "a", "animations": {f"c{i}": {"spritesheet": "s.png", "frameCount": 1} for i in range(n)}}}),
    ("bank v1 events", 10_000, lambda n: listed_sheets(1, "animations", [{
        "name": "c", "spritesheetId": "s0", "events": each(n, lambda i: {"type": "e", "data": {"n": i}})}])),
    ("bank v2 missing sheets", 400, lambda n: listed_sheets(n, "sequences", each(n, lambda i: {
        "name": f"c{i}", "spritesheetId": f"s{i}", "frameCount": 1}))),
    ("graph states", 4_000, lambda n: graph(n, each(n, lambda i: {"from": f"s{i}", "to": f"s{(i + 1) % n}"}))),
    ("graph parameters", 5_000, lambda n: graph(1, [{
        "from": "ANY", "to": "s0", "conditions": each(n, lambda i: {"parameter": f"p{i}", "value": 1})}], n)),
    ("graph keyed states", 5_000, lambda n: {"a.json": {
        "graphId": "a", "defaultState": "s0", "states": each(n, lambda i: f"s{i}"),
        "transitions": {f"s{i}": [f"s{(i + 1) % n}"] for i in range(n)}}}),
    ("graph listed states", 4_000, lambda n: {"a.json": {"id": "a", "defaultState": "s0", "states": each(n, lambda i: {
        "name": f"s{i}", "animation": "c", "transitions": [{"to": f"s{(i + 1) % n}"}]})}}),
    ("animate keyframes", 15_000, lambda n: rig({"L": [{"FR": each(n, lambda i: key(i, [sprite(i)]))}]})),
    ("animate labels", 10_000, lambda n: rig({"L": [{"FR": each(n, lambda i: key(i, [sprite(i)], N=f"c{i}"))}]})),
    ("animate layers", 15_000, lambda n: rig({"L": each(n, lambda i: {"FR": [key(0, [sprite(i)])]})})),
    ("animate symbols", 8_000, lambda n: rig(instances(n), each(n, lambda i: {"SN": f"s{i}", "TL": one_frame([sprite(i)])}))),
    ("animate library files", 1_000, lambda n: rig(instances(n)) | {f"LIBRARY/s{i}.json": one_frame([sprite(i)]) for i in range(n)}),
    ("animate sprites", 10_000, lambda n: rig(one_frame(each(n, lambda i: sprite(i, str(i)))), sprites=n)),
    ("aseprite frames", 4_000, aseprite),
    ("aseprite layers", 6_000, lambda n: aseprite(4, layers=n)),
    ("aseprite tags", 6_000, lambda n: aseprite(1, tags=n)),
    ("aseprite JSON frames and tags", 4_000, lambda n: sheet(each(n, str), duration=100, meta={
        "frameTags": each(n, lambda i: {"name": f"c{i}", "from": i, "to": i})})),
    ("aseprite JSON slices", 6_000, lambda n: sheet(["a"], duration=100, meta={
        "slices": each(n, lambda i: {"name": f"s{i}", "keys": [{"bounds": RECT}]})})),
    ("texturepacker names", 5_000, lambda n: sheet(each(n, lambda i: f"c{i}x"))),
    ("texturepacker animations", 5_000, lambda n: sheet(each(n, str), more={"animations": {f"c{i}": [str(i)] for i in range(n)}})),
    ("sparrow frames", 10_000, lambda n: sparrow(each(n, lambda i: f"c{i % 10_000:04}"))),
    ("sparrow clips", 8_000, lambda n: sparrow(each(n, lambda i: f"c{i}x"))),
    ("godot frames", 3_000, lambda n: godot(n, [range(n)])),
    ("godot clips", 5_000, lambda n: godot(1, [[0]] * n)),
    ("picture grid cells", 20_000, lambda n: {"a.png": png(100, max(n // 100, 1))}, "--grid", "1x1"),
    ("webgal keyframes", 3_000, lambda n: {"a.json": {
        "version": 2, "keyframes": each(n, lambda i: {"time": i, "alpha": i % 2, "position": {"x": i}})}}),
    ("webgal table", 600, lambda n: table(n) | {f"animation/move{i}.json": [{"duration": 1, "alpha": 0}] for i in range(n)}),
    ("webgal statements", 1_500, lambda n: script(figures(1), lines(n, move))),
    ("webgal figures", 1_000, lambda n: script(figures(n))),
    ("webgal unknown targets", 500, lambda n: script(figures(n), lines(n, lambda i: move(i, "nobody")))),
    ("webgal unknown animations", 1_000, lambda n: script(lines(n, lambda i: "setAnimation:nothing;")) | table(n)),
    ("webgal unknown clips", 500, lambda n: script(lines(n, lambda i: "changeFigure:../a.achj -motion=nothing;"))
                                            | achj(each(n, lambda i: {"name": f"c{i}"}))),
    ("pack frames", 1_000, sprites, *PACK),
    ("pack frames on small sheets", 1_000, sprites, *PACK, "--max-size", "256"),
]


def measure(kineo: Path, files: Files, options: list[str]) -> tuple[float, float]:
    """The best processor time in seconds, and the peak memory in megabytes."""
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch, "game")
        for name, content in (files | {"s.png": png(8, 8)}).items():
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            text = content if isinstance(content, (str, bytes)) else json.dumps(content)
            (folder / name).write_bytes(text.encode() if isinstance(text, str) else text)
        # A child of this process would count this one's memory as its own.
        peak, log = Path(scratch, "peak"), Path(scratch, "log")
        command: list[str | Path] = ["time", "-f", "%M", "-o", peak, kineo]
        command += options if options[:1] == ["pack"] else ["check", next(iter(files)), *options]
        seconds = []
        for _ in range(3):
            with log.open("w") as output:
                child = subprocess.Popen(command, cwd=folder, stdout=output, stderr=output)
                _, status, usage = os.wait4(child.pid, 0)
            if status != 0:
                sys.exit(log.read_text()[:2000])
            seconds.append(usage.ru_utime + usage.ru_stime)
        return min(seconds), int(peak.read_text()) / 1024


def main() -> int:
    parser = argparse.ArgumentParser(usage=argparse.SUPPRESS, description=__doc__,
                                     formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--kineo", type=Path, default=Path(__file__).parent.parent / "build/release/bin/kineo")
    parser.add_argument("words", nargs="*")
    arguments = parser.parse_args()

    print(f"{'':30}{'n':>7}{'ms':>8}{'at 10n':>8}{'growth':>8}{'MB':>8}{'at 10n':>8}{'growth':>8}")
    failed = False
    for name, n, make, *options in AXES:
        if arguments.words and not any(word in name for word in arguments.words):
            continue
        floor, small, large = (measure(arguments.kineo.resolve(), make(size), options) for size in (1, n, 10 * n))
        row = f"{name:30}{n:7}"
        for i, unit, resolution in ((0, 1000, 2), (1, 1, 0.5)):
            low, high = ((cost[i] - floor[i]) * unit for cost in (small, large))
            growth = high / max(low, resolution)
            row += f"{low:8.1f}{high:8.1f}{growth:7.1f}{'!' if growth > MAX_GROWTH else ' '}"
            failed |= growth > MAX_GROWTH
        print(row, flush=True)
    return int(failed)


if __name__ == "__main__":
    sys.exit(main())
