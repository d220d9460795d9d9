// The static page's jobs, as a user does them.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { zipSync } from "fflate";
import { art, kineo, root } from "./support/project.js";
import { browserSuite } from "./support/suite.js";

const suite = await browserSuite(join(root, "build/web/page"), "/index.html");
const bytesOf = (name) => readFileSync(join(art, name));

async function settle(page) {
  await page.waitForSelector("body[aria-busy=false]");
  await page.evaluate(() => new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done))));
}

/** The page starts paused, so that each picture is certain. */
const inPage = (name, body, viewport = { width: 1000, height: 600 }) =>
  suite.inPage(name, async (page) => (await settle(page), body(page)), { reducedMotion: "reduce", viewport });

async function press(page, name) {
  await page.getByRole("button", { name }).first().click();
  await settle(page);
}

async function drop(page, files) {
  const transfer = await page.evaluateHandle(
    (entries) => {
      const made = new DataTransfer();
      for (const [name, bytes] of entries) made.items.add(new File([Uint8Array.from(bytes)], name));
      return made;
    },
    Object.entries(files).map(([name, content]) => [name, [...Buffer.from(content)]]),
  );
  await page.dispatchEvent("#stage", "drop", { dataTransfer: transfer });
  await settle(page);
}

async function save(page, name) {
  const [download] = await Promise.all([page.waitForEvent("download"), press(page, name)]);
  const path = join(art, "downloads", download.suggestedFilename());
  await download.saveAs(path);
  return path;
}

const pictureOf = (page, id = "#art") => page.$eval(id, (canvas) => canvas.toDataURL());
const drawnPixels = (page, id = "#art") =>
  page.$eval(id, async (canvas) => (await import("/web/test/support/pixels.js")).countOpaque(canvas));

inPage("every sample shows, without diagnostics", async (page) => {
  const pictures = new Set();
  for (const sample of await page.locator("#samples button").all()) {
    await sample.click();
    await settle(page);
    assert.ok((await drawnPixels(page)) > 5000, await sample.textContent());
    assert.equal(await page.locator("#diagnostics li, #failure:visible").count(), 0);
    pictures.add(await pictureOf(page));
  }
  assert.equal(pictures.size, 6);
});

inPage("clips, skins, steps, the scrubber and the zoom each change the picture", async (page) => {
  const pictures = [await pictureOf(page)];
  for (const name of ["Jump", "winter", "Next frame", "Zoom in"]) {
    await press(page, name);
    pictures.push(await pictureOf(page));
  }
  assert.match(await page.textContent("#clock"), /frame 2 \//);
  await page.getByLabel("Time").fill("0.5");
  await settle(page);
  assert.match(await page.textContent("#clock"), /^0\.50 \//);
  assert.equal(new Set([...pictures, await pictureOf(page)]).size, 6);
});

inPage("it shows bones, shapes and events", async (page) => {
  const counts = [await drawnPixels(page, "#overlay")];
  for (const name of ["Bones", "Shapes"]) {
    await page.getByLabel(name).check();
    await settle(page);
    counts.push(await drawnPixels(page, "#overlay"));
  }
  assert.ok(counts[0] === 0 && counts[1] > 500 && counts[2] > counts[1] + 500, String(counts));
  const marks = await page.locator("#marks .event").evaluateAll((all) => all.map(({ title }) => title));
  assert.deepEqual(marks.sort(), ["step: left", "step: right"]);
  await page.keyboard.press("Tab");
  await press(page, "Play");
  await page.locator("#fired li", { hasText: "step: left" }).first().waitFor();
});

inPage("it opens dropped files, a zip, a folder and a pack", async (page) => {
  const clips = () => page.locator("#clips button").allTextContents();
  await drop(page, { "coin.achj": bytesOf("coin.achj"), "coin.png": bytesOf("coin.png") });
  assert.deepEqual(await clips(), ["Spin"]);
  await drop(page, {
    "a.zip": zipSync({ slime: { "slime.json": bytesOf("slime.json"), "slime.png": bytesOf("slime.png") } }),
  });
  assert.deepEqual(await clips(), ["idle", "hop"]);
  await page.setInputFiles("#open-folder", join(art, "fox-rig"));
  await settle(page);
  assert.deepEqual(await clips(), ["Idle", "Walk", "Attack"]);
  await page.setInputFiles("#open-folder", join(art, "packed"));
  await settle(page);
  assert.equal(await page.locator("#files button").count(), 4);
  await press(page, /^slime$/);
  assert.deepEqual(await clips(), ["idle", "hop"]);
});

inPage("it opens a folder that is dragged from the desktop", async (page) => {
  const session = await page.context().newCDPSession(page);
  const data = { items: [], files: [join(art, "fox-skeleton")], dragOperationsMask: 1 };
  for (const type of ["dragEnter", "dragOver", "drop"])
    await session.send("Input.dispatchDragEvent", { type, x: 400, y: 300, data });
  await page.locator("#files").getByText("fox-skeleton/fox").waitFor();
  assert.equal(await page.locator("#diagnostics li, #failure:visible").count(), 0);
});

inPage("it plays a WebGAL animation on a picture", async (page) => {
  const fade = [
    { alpha: 1, duration: 0 },
    { alpha: 0, duration: 1000 },
  ];
  await drop(page, { "hero.png": bytesOf("hero.png"), "fade.json": JSON.stringify(fade) });
  assert.ok((await drawnPixels(page)) > 5000);
  await page.getByLabel("Time").fill("1.1");
  await settle(page);
  assert.equal(await drawnPixels(page), 0);
  await press(page, "fade");
  assert.ok((await drawnPixels(page)) > 5000);
});

inPage("a bad or missing file gives its message as text, and the page goes on working", async (page) => {
  const markup = "<img src=x>";
  const chains = bytesOf("hero.achx").toString().replace("<Name>Idle", "<Name>&lt;img src=x&gt;");
  const bad = chains.replace(/<FrameLength>[^<]*/, "<FrameLength>fast");
  const line = bad.slice(0, bad.indexOf(">fast")).split("\n").length;
  await drop(page, { [`${markup}.achx`]: bad, "hero.png": bytesOf("hero.png") });
  assert.equal(await page.textContent("#diagnostics .error code"), `${markup}.achx:${line}`);
  assert.match(await page.textContent("#failure"), /"fast"/);
  await drop(page, { "hero.achx": chains });
  assert.match(await page.textContent("#diagnostics"), /"hero\.png" not found/);
  await drop(page, { "notes.txt": "Buy milk" });
  assert.match(await page.textContent("#failure"), /notes\.txt: this is not an animation/);

  await drop(page, { "hero.achx": chains, "hero.png": bytesOf("hero.png") });
  assert.equal(await page.locator("#clips button").first().textContent(), markup);
  assert.equal(await page.locator("#failure:visible, main img, nav img, aside img").count(), 0);
});

inPage("the native command reads the GIF and the pack that it downloads", async (page) => {
  await press(page, "Hero");
  await press(page, "Attack");
  const lengths = (file, clip) =>
    JSON.parse(kineo("dump", file))
      .clips.at(clip)
      .frames.map(({ duration }) => Math.round(100 * duration));
  assert.deepEqual(lengths(await save(page, "GIF"), 0), lengths("hero.achx", 2));

  await press(page, "Fox skeleton");
  const pack = await save(page, ".kineo pack");
  const [fromPack, fromSource] = [pack, "fox-skeleton/fox.json"].map((file, i) => {
    kineo(
      "render",
      file,
      "--clip=Walk",
      "--at=0.2",
      "--view=-99,-199,199,199",
      "--filter=nearest",
      `-o${i}.png`,
      "--force",
    );
    return bytesOf(`${i}.png`);
  });
  assert.ok(fromPack.equals(fromSource));
});

inPage(
  "it fits a phone",
  async (page) => {
    assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 360);
    const { y, height } = await page.locator("#transport").boundingBox();
    assert.ok(y + height < 640 && (await drawnPixels(page)) > 5000);
  },
  { width: 360, height: 640 },
);
