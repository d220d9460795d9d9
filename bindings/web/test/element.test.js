import assert from "node:assert/strict";
import { project } from "./support/project.js";
import { browserSuite } from "./support/suite.js";

const { inPage } = await browserSuite(project, "/art/blank.html");

/** Returns the last element, once it has loaded or failed. */
async function show(page, html) {
  await page.evaluate(async (markup) => {
    document.body.innerHTML = markup;
    const elements = [...document.querySelectorAll("kineo-player")];
    globalThis.heard = [];
    for (const type of ["load", "error", "play", "pause", "ended", "clipevent"]) {
      const hear = (event) => globalThis.heard.push(event.detail?.name ?? event.message ?? type);
      elements.at(-1).addEventListener(type, hear);
    }
    const settled = elements.map((each) => new Promise((done) => (each.onload = each.onerror = done)));
    document.head.append(
      Object.assign(document.createElement("script"), { type: "module", src: "/node_modules/kineo/dist/element.js" }),
    );
    await Promise.all(settled);
  }, html);
  return page.locator("kineo-player").last();
}

const frames = (page, count) =>
  page.evaluate(async (left) => {
    while (left-- > 0) await new Promise(requestAnimationFrame);
  }, count);
const read = (element, name) => element.evaluate((self, property) => self[property], name);
const drawnPixels = (canvas) =>
  canvas.evaluate(async (self) => (await import("/web/test/support/pixels.js")).countOpaque(self));

inPage("one element plays a clip, and reports its events", async (page) => {
  const element = await show(page, '<kineo-player src="hero.achx" clip="Attack"></kineo-player>');
  await page.waitForFunction(() => globalThis.heard.includes("ended"));
  assert.deepEqual(await page.evaluate(() => globalThis.heard), ["load", "hit", "ended"]);
  assert.ok((await drawnPixels(element.locator("canvas"))) > 1000);
  assert.equal(await element.getByRole("button").count(), 0);
});

inPage(
  "pixel art is crisp on a dense screen",
  async (page) => {
    const element = await show(page, '<kineo-player src="hero.achx" paused style="width: 150px"></kineo-player>');
    await frames(page, 3);
    const { width, alphas } = await element.locator("canvas").evaluate(async (canvas) => {
      const { pixelsOf } = await import("/web/test/support/pixels.js");
      return { width: canvas.width, alphas: [...new Set(pixelsOf(canvas).filter((_, i) => i % 4 === 3))] };
    });
    assert.deepEqual({ width, alphas }, { width: 450, alphas: [0, 255] });
  },
  { deviceScaleFactor: 3 },
);

inPage("it asks for no frames while it is off screen", async (page) => {
  const element = await show(page, '<div style="height: 5000px"></div><kineo-player src="coin.achj"></kineo-player>');
  await frames(page, 3);
  const requests = await page.evaluate(async () => {
    const request = requestAnimationFrame;
    let count = 0;
    globalThis.requestAnimationFrame = (callback) => (++count, request(callback));
    for (let i = 0; i < 5; ++i) await new Promise(request);
    return count;
  });
  assert.deepEqual([requests, await read(element, "currentTime")], [0, 0]);
  await element.evaluate((self) => self.scrollIntoView());
  await page.waitForFunction(() => document.querySelector("kineo-player").currentTime > 0);
});

inPage(
  "with reduced motion it shows a still, and the keyboard controls it",
  async (page) => {
    const element = await show(page, '<kineo-player src="hero.achx" clip="Walk" controls></kineo-player>');
    await frames(page, 5);
    assert.deepEqual([await read(element, "paused"), await read(element, "currentTime")], [true, 0]);
    assert.ok((await drawnPixels(element.locator("canvas"))) > 1000);

    await page.keyboard.press("Tab");
    await page.keyboard.press("ArrowLeft");
    const { duration, frameCount } = await element.evaluate(({ asset }) => asset.clips[1]);
    assert.ok(Math.abs((await read(element, "currentTime")) - duration * (1 - 1 / frameCount)) < 1e-3);
    await page.keyboard.press("ArrowUp");
    assert.equal(await read(element, "clip"), "Idle");
    await page.keyboard.press("Space");
    await element.getByRole("button", { name: "Pause" }).click();
    await element.getByLabel("Clip").selectOption("Hurt");
    assert.equal(await read(element, "clip"), "Hurt");
    assert.deepEqual(await page.evaluate(() => globalThis.heard), ["load", "play", "pause"]);
  },
  { reducedMotion: "reduce" },
);

inPage("it shows an error as text, and goes on to the next file", async (page) => {
  const element = await show(page, '<kineo-player src="&lt;img src=x&gt;.achx"></kineo-player>');
  assert.match(await element.getByRole("alert").textContent(), /<img src=x>\.achx: error: .* 404/);
  assert.equal(await element.locator("img").count(), 0);
  await element.evaluate((self) =>
    new Promise((done) => Object.assign(self, { onload: done, src: "fox-skeleton/fox.json" })).then(() => {}),
  );
  assert.equal(await element.getByRole("alert").count(), 0);
  await element.evaluate((self) => self.setAttribute("skin", "summer"));
  assert.match(await element.getByRole("alert").textContent(), /summer/);
});

inPage("a page can have more elements than WebGL contexts, and removing them frees all", async (page) => {
  await show(page, '<kineo-player src="coin.achj" paused style="width: 40px"></kineo-player>'.repeat(24));
  await frames(page, 3);
  for (const canvas of await page.locator("canvas").all()) assert.ok((await drawnPixels(canvas)) > 100);
  await page.evaluate(() => document.body.replaceChildren());
  // The one is the shared renderer.
  assert.equal(await page.evaluate(async () => (await import("kineo")).memoryUsage().objects), 1);
});
