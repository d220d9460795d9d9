import assert from "node:assert/strict";
import { project } from "./support/project.js";
import { assertMatches, referenceFor, rig, skeleton } from "./support/scenes.js";
import { browserSuite } from "./support/suite.js";

const { inPage } = await browserSuite(project, "/art/blank.html");

const setUp = (page) =>
  page.evaluate(async () => {
    const modules = ["kineo", "kineo/pixi", "/web/test/support/pixels.js"].map((name) => import(name));
    const pixi = await import("pixi.js");
    const renderer = await pixi.autoDetectRenderer({
      width: 128,
      height: 128,
      background: "#304050",
      preference: "webgl",
    });
    globalThis.given = Object.assign({ pixi, renderer, stage: new pixi.Container() }, ...(await Promise.all(modules)));
  });

inPage("a view draws as the CPU renderer does", async (page, context) => {
  await setUp(page);
  for (const [name, scene] of Object.entries({
    quads: { file: "hero.achx", clip: "Walk", sampling: "nearest" },
    "added colour": { file: "hero.achx", clip: "Hurt", at: 0.01, sampling: "nearest" },
    meshes: skeleton,
    "a mask and a glow": rig,
  })) {
    await context.test(name, async () => {
      const difference = await page.evaluate(async ({ file, clip, at, camera, sampling, picture, tolerance }) => {
        const { compare, KineoView, load, pixi, renderer, stage, World } = globalThis.given;
        const world = new World();
        world.add(await load(file), { clip });
        const view = stage.addChild(new KineoView(world, { autoUpdate: false, sampling }));
        view.setFromMatrix(new pixi.Matrix().copyFrom(camera));
        view.advance(at);
        renderer.render(stage);
        const result = compare(renderer.canvas, picture, tolerance);
        view.destroy();
        return result;
      }, referenceFor(scene));
      assertMatches(difference);
    });
  }
});

inPage("a view has bounds, order, alpha, tint and a mask, like any display object", async (page) => {
  await setUp(page);
  const seen = await page.evaluate(async () => {
    const { KineoView, load, pixelsOf, pixi, renderer, stage, World } = globalThis.given;
    const white = new OffscreenCanvas(40, 40);
    Object.assign(white.getContext("2d"), { fillStyle: "#fff" }).fillRect(0, 0, 40, 40);
    const asset = await load(await white.convertToBlob());
    const world = new World();
    world.add(asset);
    world.add(asset, { y: 40 }).setPaint({ add: [0, -1, 0, 0] });
    world.add(asset, { x: 40, y: 40 });
    const box = (x, width, color) => new pixi.Graphics().rect(x, 0, width, 128).fill(color);
    const view = new KineoView(world, { x: 10, alpha: 0.5, tint: 0xffff00 });
    stage.addChild(box(0, 128, 0x000000), view, box(20, 5, 0x0000ff));
    view.mask = stage.addChild(box(15, 100, 0xffffff));
    const points = [
      [12, 20],
      [22, 20],
      [30, 20],
      [30, 60],
      [70, 60],
    ];
    const colors = () => {
      renderer.render(stage);
      const pixels = pixelsOf(renderer.canvas);
      return points.map(([x, y]) => [0, 1, 2].map((k) => Math.round(pixels[4 * (128 * y + x) + k] / 127.5)).join(""));
    };
    const before = colors();

    const { gl, canvas } = renderer;
    const control = gl.getExtension("WEBGL_lose_context");
    const next = (type) => new Promise((done) => canvas.addEventListener(type, () => setTimeout(done), { once: true }));
    control.loseContext();
    await next("webglcontextlost");
    control.restoreContext();
    await next("webglcontextrestored");
    view.mask = null;
    const { x, width } = view.getBounds();
    view.mask = stage.children.at(-1);
    return { before, after: colors(), bounds: [x, width] };
  });
  const colors = ["000", "002", "110", "100", "110"];
  assert.deepEqual(seen, { before: colors, after: colors, bounds: [10, 80] });
});

inPage("the shared ticker advances a view, until it is destroyed", async (page) => {
  await setUp(page);
  const seen = await page.evaluate(async () => {
    const { KineoView, load, memoryUsage, Player } = globalThis.given;
    const player = new Player(await load("hero.achx"));
    player.play("Walk");
    const { objects } = memoryUsage();
    const view = new KineoView(player);
    const name = await new Promise((done) => (view.onEvent = (event) => event.kind === "authored" && done(event.name)));
    view.destroy();
    const { time } = player;
    for (let i = 0; i < 3; ++i) await new Promise(requestAnimationFrame);
    return [name, player.time === time, memoryUsage().objects - objects];
  });
  assert.deepEqual(seen, ["step", true, 0]);
});
