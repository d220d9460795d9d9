// Loading over HTTP, the WebGL context, and memory.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { serve } from "./support/browser.js";
import { art, project } from "./support/project.js";
import { assertMatches, referenceFor, rig } from "./support/scenes.js";
import { browserSuite } from "./support/suite.js";

const { server, inPage } = await browserSuite(project, "/art/blank.html");
const coin = readFileSync(join(art, "coin.achj"), "utf8");

/** The asset's clips, or the error. */
const attempt = (page, url) =>
  page.evaluate(async (source) => {
    const { load } = await import("kineo");
    return load(source).then(
      ({ clips }) => ({ clips: clips.map(({ name }) => name) }),
      ({ code, message }) => ({ code, message }),
    );
  }, url);

inPage("a load fetches only the files that it needs, once each", async (page) => {
  await page.evaluate(() => import("kineo").then(() => {}));
  server.requests.length = 0;
  assert.ok((await attempt(page, "fox-skeleton/fox.json?v=2")).clips.includes("Walk"));
  const names = ["fox.json", "fox.kineo.json", "fox.atlas", "fox.png"];
  assert.deepEqual(
    server.requests,
    names.map((name) => `/art/fox-skeleton/${name}`),
  );
});

inPage("a file that is missing or damaged is named, with the cause", async (page) => {
  server.routes.set("/art/lost.achj", (response) => response.end(coin.replaceAll("coin.png", "lost.png")));
  server.routes.set("/art/cut.achj", (response) => response.end(coin.replaceAll("coin.png", "cut.png")));
  server.routes.set("/art/cut.png", (response) => response.end(readFileSync(join(art, "coin.png")).subarray(0, 200)));
  server.routes.set("/art/site.achx", (response) => response.setHeader("content-type", "text/html").end("<p>"));
  assert.deepEqual(await attempt(page, "none.achx"), {
    code: "fileAccess",
    message: "/art/none.achx: error: cannot read the file: the server answered 404",
  });
  assert.match((await attempt(page, "lost.achj")).message, /\/art\/lost\.achj.*"lost\.png" not found/);
  assert.match((await attempt(page, "cut.achj")).message, /\/art\/cut\.png: error: cannot decode the PNG/);
  assert.match((await attempt(page, "site.achx")).message, /answered with a web page/);
});

inPage("a server's front page is not taken for a sidecar", async (page) => {
  server.routes.set("/art/coin.kineo.json", (response) => response.setHeader("content-type", "text/html").end("<p>"));
  assert.deepEqual(await attempt(page, "coin.achj"), { clips: ["Spin"] });
  assert.ok(server.requests.includes("/art/coin.kineo.json"));
});

inPage("a file cannot make the page fetch from another origin", async (page) => {
  const other = await serve(art);
  const host = new URL(other.origin).host;
  server.routes.set("/art/moved.png", (response) =>
    response.writeHead(302, { location: `${other.origin}/coin.png` }).end(),
  );
  try {
    for (const path of [
      `${other.origin}/a.png`,
      `//${host}/a.png`,
      `\\\\\\\\${host}\\\\a.png`,
      `../..//${host}/a.png`,
      "moved.png",
    ]) {
      server.routes.set("/art/far.achj", (response) => response.end(coin.replaceAll("coin.png", path)));
      assert.equal((await attempt(page, "far.achj")).code, "fileAccess", path);
    }
    assert.deepEqual(other.requests, []);
  } finally {
    other.close();
  }
});

inPage("a renderer draws again after its context is lost and restored", async (page) => {
  const scene = referenceFor(rig);
  const { wasLost, difference } = await page.evaluate(async ({ file, clip, at, camera, side, picture, tolerance }) => {
    const { DrawList, load, Player, Renderer } = await import("kineo");
    const { compare } = await import("/web/test/support/pixels.js");
    const canvas = Object.assign(document.createElement("canvas"), { width: side, height: side });
    const [renderer, player, list] = [new Renderer(canvas), new Player(await load(file)), new DrawList({ camera })];
    player.play(clip);
    player.advance(at);
    player.draw(list);
    renderer.render(list);

    const control = canvas.getContext("webgl2").getExtension("WEBGL_lose_context");
    const next = (type) => new Promise((done) => canvas.addEventListener(type, () => setTimeout(done), { once: true }));
    control.loseContext();
    renderer.render(list);
    await next("webglcontextlost");
    renderer.render(list);
    const wasLost = renderer.isLost;
    control.restoreContext();
    await next("webglcontextrestored");
    renderer.clear("#304050");
    renderer.render(list);
    return { wasLost, difference: await compare(canvas, picture, tolerance) };
  }, scene);
  assert.ok(wasLost);
  assertMatches(difference);
});

inPage("loading, drawing and disposing 1,000 times does not grow memory", async (page, context) => {
  await page.evaluate(async () => {
    const kineo = await import("kineo");
    const names = ["hero.achx", "hero.png", "slime.json", "slime.png", "slime.kineo.json"];
    const bytes = async (name) => [name, await (await fetch(name)).blob()];
    const files = await kineo.readFiles(Object.fromEntries(await Promise.all(names.map(bytes))));
    const renderer = new kineo.Renderer(new OffscreenCanvas(16, 16));
    let textures = 0;
    const gl = WebGL2RenderingContext.prototype;
    const { createTexture, deleteTexture } = gl;
    gl.createTexture = function () {
      return (++textures, createTexture.call(this));
    };
    gl.deleteTexture = function (texture) {
      return (--textures, deleteTexture.call(this, texture));
    };

    globalThis.cycle = async (times) => {
      for (let i = 0; i < times; ++i) {
        await kineo.load({ "bad.achx": "<AnimationChainArraySave><" }).catch(() => {});
        const asset = await kineo.load(files, { path: i % 10 === 0 ? "hero.achx" : "slime.json" });
        const [world, player, list] = [new kineo.World(), new kineo.Player(asset), new kineo.DrawList()];
        world.add(asset).tween({ to: { alpha: 0.5 }, duration: 1 });
        world.advance(0.1);
        world.draw(list);
        player.draw(list);
        renderer.render(list);
        for (const each of [asset, world, player, list]) each.dispose();
      }
      return { ...kineo.memoryUsage(), textures };
    };
  });
  const session = await page.context().newCDPSession(page);
  const measure = async (times) => {
    const usage = await page.evaluate((count) => globalThis.cycle(count), times);
    await session.send("HeapProfiler.collectGarbage");
    const { usedSize, backingStorageSize } = await session.send("Runtime.getHeapUsage");
    return { usage, script: usedSize + backingStorageSize };
  };
  const [before, after] = [await measure(50), await measure(1000)];
  context.diagnostic(JSON.stringify({ before, after }));
  assert.equal(after.usage.objects, 1); // The renderer.
  assert.equal(after.usage.reserved, before.usage.reserved);
  assert.equal(after.usage.textures, before.usage.textures);
  // Less than the smallest allocation for each cycle, which allows for the allocator's rounding.
  assert.ok(after.usage.used - before.usage.used < 4000);
  assert.ok(after.script - before.script < 500_000); // The engine also keeps the code that it has optimised.
});

inPage("a program cannot start both builds", async (page) => {
  await page.evaluate(() => import("kineo/packs").then(() => {}));
  await assert.rejects(
    page.evaluate(() => import("kineo")),
    /but not both/,
  );
});
