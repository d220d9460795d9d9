// The installed package's interface, in Node.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import { zipSync } from "fflate";
import { art, kineo as command, project } from "./support/project.js";

const kineo = await import(pathToFileURL(join(project, "full.js")));
const { contents, DrawList, load, loadGraph, loadLibrary, loadTween, memoryUsage, Player, World } = kineo;
process.chdir(art);
const [hero, fox] = [await load("hero.achx"), await load(pathToFileURL("fox-skeleton/fox.json"))];
const filesNamed = (...names) => Object.fromEntries(names.map((name) => [name, readFileSync(name)]));
const assertNear = (actual, expected) => assert.ok(Math.abs(actual - expected) < 1e-3, `${actual} is not ${expected}`);

test("an asset has the clips that the native command finds", () => {
  const { clips } = JSON.parse(command("dump", "hero.achx"));
  assert.deepEqual(
    hero.clips.map(({ name, frameCount, loop }) => [name, frameCount, loop]),
    clips.map(({ name, frames, loop }) => [name, frames.length, loop]),
  );
  assert.deepEqual([hero.isSkeleton, fox.isSkeleton], [false, true]);
  assert.ok(fox.sets.includes("winter") && fox.bones.includes("target"));
});

test("a player reports events, and saves", () => {
  const player = new Player(hero);
  player.play("Walk");
  const steps = player.advance(1).filter(({ kind }) => kind === "authored");
  assert.deepEqual(
    steps.map(({ name, payload }) => `${name} ${payload}`),
    ["step right", "step left", "step right"],
  );
  player.play("Attack", { repeat: 1 });
  player.speed = 2;
  player.time = 0.1;
  const saved = player.save();
  assert.equal(player.advance(9).at(-1).kind, "finished");
  assert.ok(player.finished);
  player.restore(saved);
  assert.deepEqual([player.clip, player.time, player.speed, player.finished], ["Attack", 0.1, 2, false]);
  player.paused = true;
  player.advance(1);
  assert.equal(player.time, 0.1);
  player.paused = false;
  player.play("Walk", { direction: "backward" });
  assert.equal(player.frame, hero.clips[1].frameCount - 1);
});

test("mistakes throw errors that say what is wrong", () => {
  const world = new World();
  const sprite = world.add(hero);
  assert.throws(() => sprite.play("Wlak"), {
    name: "KineoError",
    code: "notFound",
    message: 'there is no clip "Wlak"',
  });
  assert.throws(() => sprite.skeleton.wear("winter"), { code: "refused" });
  assert.throws(() => sprite.animator.fire("attack"), /has no graph/);
  assert.throws(() => sprite.tween({ to: { opacity: 0 }, duration: 1 }), /"opacity" is not one of x, y/);
  assert.throws(() => sprite.place({ tint: "red" }), /the colour "red"/);
  assert.throws(() => world.setPositions(BigUint64Array.of(sprite.id), new Float32Array(3)), /with 2 for each/);
  sprite.remove();
  assert.throws(() => sprite.x, /not in the world/);
  world[Symbol.dispose]();
  world.dispose();
  assert.throws(() => world.advance(1), { code: "badHandle", message: "this World has been disposed" });
  assert.throws(() => sprite.play("Walk"), /this World has been disposed/);
});

test("a world keeps its assets alive, and disposing frees every object", async () => {
  const before = memoryUsage().objects;
  const [world, asset] = [new World(), await load("slime.json")];
  const sprite = world.add(asset, { clip: "hop" });
  asset.dispose();
  assert.deepEqual(
    world
      .advance(0.3)
      .filter(({ name }) => name === "jump")
      .map((event) => event.sprite === sprite),
    [true],
  );
  world.dispose();
  assert.equal(memoryUsage().objects, before);
});

test("sprites are placed one by one and in bulk, and vertices are views", () => {
  const [world, list] = [new World(), new DrawList()];
  const sprites = [world.add(hero, { x: 5, tint: "#ff000080" }), world.add(hero, { flipX: true })];
  const ids = BigUint64Array.from(sprites, ({ id }) => id);
  sprites[0].y += 7;
  assert.deepEqual(sprites[0].placement, {
    ...{ x: 5, y: 7, rotation: 0, scaleX: 1, scaleY: 1 },
    ...{ tint: "#ff000080", flipX: false, flipY: false },
  });
  world.setTransforms(ids, Float32Array.of(0, 0, 0, 2, 2, 0, 0, 0, 1, 1));
  world.setPositions(ids, Float32Array.of(100, 0, 300, 0));
  world.setTints(ids, Uint8Array.of(1, 2, 3, 4, 5, 6, 7, 8));
  sprites[0].setOrder(1);
  world.draw(list);
  const { runs, quads } = list.data();
  assert.deepEqual(
    runs.map(({ indexCount, blend }) => [indexCount, blend]),
    [[12, "normal"]],
  );
  assert.equal(quads.vertices.buffer.byteLength, memoryUsage().reserved);
  assert.deepEqual([...new Uint8Array(quads.vertices.buffer, quads.vertices.byteOffset + 8, 4)], [5, 6, 7, 8]);
  assert.equal(quads.vertices[20], sprites[0].bounds.x);
  assert.equal(sprites[0].bounds.width, 2 * sprites[1].bounds.width);

  sprites[1].setPaint({ add: [1, 0, 0, 0], blend: "add" });
  list.clear();
  world.draw(list, { to: 1 });
  assert.deepEqual(
    list.data().runs.map(({ blend, colors }) => [blend, colors[4]]),
    [["add", 1]],
  );
  sprites[1].setVisible(false);
  list.clear();
  world.draw(list, { cullTo: { x: 200, y: -99, width: 200, height: 200 } });
  assert.deepEqual(list.data().runs, []);
});

test("tweens run as steps and from files", async () => {
  const world = new World();
  const sprite = world.add(hero);
  const steps = [{ to: { alpha: 0, blur: 4 }, duration: 1 }, { wait: 0 }, { moveBy: { x: 10, y: 0 }, duration: 1 }];
  const { id } = sprite.tween(steps, { tag: "gone" });
  world.advance(0.5);
  assert.deepEqual([sprite.getProperty("alpha"), sprite.getProperty("blur"), sprite.x], [0.5, 2, 0]);
  const ends = world.advance(2).filter(({ kind }) => kind === "tweenFinished");
  assert.deepEqual(
    ends.map(({ name, run, at }) => [name, run, at]),
    [["gone", id, 1.5]],
  );
  assert.equal(sprite.x, 10);

  const run = sprite.tween({ to: { alpha: 1 }, duration: 1, ease: "cubicBezier(0.5, 0, 5e-1, 1)" });
  world.advance(0.25);
  assert.ok(sprite.getProperty("alpha") > 0.05 && sprite.getProperty("alpha") < 0.2);
  run.finish();
  run.cancel();
  assert.equal(sprite.getProperty("alpha"), 1);
  sprite.tween(await loadTween("story/animation/bound.json"));
  world.advance(0.34);
  assertNear(sprite.getProperty("y"), -230);
});

test("a graph chooses clips, and shapes touch", async () => {
  const world = new World();
  const [sprite, slime] = [world.add(hero), world.add(await load("slime.json"), { x: 24, y: -30 })];
  sprite.setGraph(await loadGraph("hero-graph.json"));
  sprite.animator.set("speed", 1);
  world.advance(0.01);
  assert.deepEqual([sprite.animator.state, sprite.clip, sprite.animator.request("Hurt")], ["Walk", "Walk", false]);
  sprite.animator.fire("attack");
  for (let i = 0; i < 60 && !world.advance(1 / 60).some(({ name }) => name === "hit"); ++i);
  assert.deepEqual(
    sprite.shapes.map(({ name }) => name),
    ["HitBox"],
  );
  assert.deepEqual(
    world.contacts("HitBox", "Body").map(({ hitter, target }) => [hitter.id, target.id]),
    [[sprite.id, slime.id]],
  );
  assert.equal(world.pick({ x: 24, y: -24 }, "Body"), slime);
  assert.equal(world.touching({ center: { x: 24, y: -24 }, radius: 1 }, "Body")[0], slime);
  assert.deepEqual(
    world.touching({
      vertices: [
        { x: 500, y: 0 },
        { x: 501, y: 0 },
        { x: 500, y: 1 },
      ],
    }),
    [],
  );
  sprite.animator.face("facing", { x: -1, y: 0 });
  sprite.setTeams(1, 0);
  assert.deepEqual(world.contacts("HitBox", "Body"), []);
});

test("a skeleton's bones move, and carry sprites", () => {
  const world = new World();
  const [sprite, child] = [world.add(fox, { clip: "Idle" }), world.add(hero)];
  sprite.skeleton.moveBone("target", { x: 50, y: -60 });
  child.attachTo(sprite, "target");
  assertNear(sprite.point("target").tx, 50);
  assertNear(child.bounds.x - world.add(hero).bounds.x, 50);
  assert.equal(sprite.point("no such bone"), undefined);
  sprite.skeleton.setRootBone("root");
  sprite.play("Dash", { fade: 0 });
  world.advance(5);
  assertNear(sprite.skeleton.takeRootMotion().x, 120);
});

test("a world is saved with a library, and rolled back", async () => {
  const library = await loadLibrary("packed/art.kineo");
  const [world, snapshot, restored] = [new World(), new World(), new World()];
  const sprite = world.add(library.asset("hero"), { clip: "Walk", x: 3 });
  sprite.setGraph(library.graph(library.graphs[0]));
  restored.restore(library, world.save(library));
  assert.deepEqual(
    restored.sprites.map(({ id, x, clip }) => [id, x, clip]),
    [[sprite.id, 3, sprite.clip]],
  );
  snapshot.copyFrom(world);
  sprite.x = 9;
  world.copyFrom(snapshot);
  assert.equal(sprite.x, 3);
});

test("files come from a zip, a folder or memory", async () => {
  const files = filesNamed("hero.achx", "hero.png", "hero-graph.json", "coin.achj", "coin.png");
  const zip = new File([zipSync({ game: files, __MACOSX: { "._a.achx": new Uint8Array(9) } })], "game.zip");
  assert.deepEqual(await contents(zip), [
    { path: "game/coin.achj", kind: "asset" },
    { path: "game/hero-graph.json", kind: "graph" },
    { path: "game/hero.achx", kind: "asset" },
  ]);
  await assert.rejects(load(zip), /choose one asset with the option path: "game\/coin.achj", "game\/hero.achx"/);
  assert.equal((await load(zip, { path: "game/coin.achj" })).clips[0].name, "Spin");
  assert.equal((await loadLibrary(zip)).assets.length, 2);
  assert.equal((await loadLibrary("fox-skeleton")).assets.length, 1);
  assert.equal((await load("numbered")).clips[0].frameCount, hero.clips[1].frameCount);
  await assert.rejects(
    load(new File([(await zip.arrayBuffer()).slice(0, 99)], "cut.zip")),
    /cut\.zip: error: cannot open the zip/,
  );

  const { warnings } = await load({ "coin.achj": files["coin.achj"], "COIN.png": files["coin.png"] });
  assert.match(warnings[0].message, /wrong letter case/);
});

test("a diagnostic has its file and line", async () => {
  const text = readFileSync("hero.achx", "utf8").replace(/<FrameLength>[^<]*/, "<FrameLength>fast");
  const line = text.slice(0, text.indexOf(">fast")).split("\n").length;
  await assert.rejects(load({ "a.achx": text, ...filesNamed("hero.png") }), ({ code, diagnostics: [first] }) => {
    assert.deepEqual([code, first.severity, first.file, first.line], ["badData", "error", "a.achx", line]);
    return first.message.includes('"fast"');
  });
});

test("the caller's decoder supplies the pictures", async () => {
  const decode = (png) => {
    const [width, height] = [16, 20].map((at) => new DataView(png.buffer).getUint32(at));
    return { width, height, data: new Uint8Array(4 * width * height).fill(255) };
  };
  const [world, list] = [new World(), new DrawList()];
  world.add(await load("coin.achj", { decode })).setPalette([{ from: "#fff", to: "#123456" }]);
  world.add(hero);
  world.draw(list);
  const [supplied, lacking] = list.data().runs.map(({ texture }) => texture);
  assert.deepEqual([...list.pixels(supplied).data.subarray(0, 4)], [0x12, 0x34, 0x56, 0xff]);
  assert.throws(() => list.pixels(lacking), /hero\.png/);
  await assert.rejects(load("coin.achj", { decode: () => ({ width: 2, height: 2, data: [] }) }), /four bytes for each/);
  await assert.rejects(load("walk.webp"), /give one as the option decode/);
});
