// Loads what `kineo convert` writes into the real Phaser and PixiJS, and compares each frame with kineo's picture of the
// source. KINEO and CHROMIUM name the two programs.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdtempSync, readFile, readFileSync, rmSync } from "node:fs";
import { createServer } from "node:http";
import { tmpdir } from "node:os";
import { basename, join } from "node:path";
import { after, test } from "node:test";
import { fileURLToPath } from "node:url";
import { chromium } from "playwright-core";

const here = fileURLToPath(new URL(".", import.meta.url));
const folder = mkdtempSync(join(tmpdir(), "kineo-engines-"));
const kineo = (...words) => execFileSync(process.env.KINEO, words, { cwd: folder, encoding: "utf8", stdio: "pipe" });

const server = createServer((request, response) => {
  if (request.url === "/") return response.end("<!doctype html><body>");
  readFile(join(folder, request.url), (error, bytes) => {
    response.writeHead(error ? 404 : 200, request.url.endsWith(".png") ? { "content-type": "image/png" } : {});
    response.end(bytes);
  });
});
await new Promise((listening) => server.listen(0, "127.0.0.1", listening));
const browser = await chromium.launch({ executablePath: process.env.CHROMIUM, args: ["--enable-unsafe-swiftshader"] });

after(async () => {
  await browser.close();
  server.close();
  rmSync(folder, { recursive: true });
});

/// Converts a sample, and draws each of its frames as the output's cell should show it.
function prepare(sample, name, output, options) {
  const source = join(here, "../../samples", sample);
  const printed = kineo("convert", source, `${name}/${output}`, "--repack", ...options);
  const [x, y] = printed.match(/origin is at (\S+), (\S+)/).slice(1);
  const size = { width: 128, height: 128 };
  const { clips } = JSON.parse(kineo("dump", source));
  for (const clip of clips) {
    for (const index of clip.frames.keys()) {
      const view = `--view=${-x},${-y},${size.width},${size.height}`;
      kineo("render", source, "--clip", clip.name, `--frame=${index}`, view, "-o", `${name}/${clip.name}-${index}.png`);
    }
  }
  const text = readFileSync(join(folder, name, output), "utf8");
  const [, w, h] =
    text.match(/"sourceSize": \{\s*"w": (\d+),\s*"h": (\d+)/) ??
    text.match(/frameWidth="(\d+)" frameHeight="(\d+)"/) ??
    text.match(/width="(\d+)" height="(\d+)"/);
  const cell = { width: Number(w), height: Number(h) };
  const sheet = basename(printed.split("\n")[0]);
  return { data: `/${name}/${output}`, sheet: `/${name}/${sheet}`, pictures: `/${name}`, size, cell, clips };
}

async function play(player, job) {
  const page = await browser.newPage();
  await page.goto(`http://127.0.0.1:${server.address().port}/`);
  const engine = player === "pixi" ? "pixi.js/dist/pixi.min.js" : "phaser/dist/phaser.min.js";
  await page.addScriptTag({ path: join(here, "node_modules", engine) });
  await page.addScriptTag({ path: join(here, "page.js") });
  const results = await page.evaluate(([name, work]) => globalThis.play(name, work), [player, job]);
  await page.close();
  return results;
}

const cases = [
  { player: "phaserAseprite", output: "a.json", options: ["--to", "aseprite"], timed: true },
  { player: "phaserAseprite", output: "a.json", options: ["--to", "aseprite", "--trim"], timed: true },
  { player: "phaserSparrow", output: "a.xml", options: [] },
  { player: "pixi", output: "a.json", options: ["--to", "aseprite"] },
  { player: "pixi", output: "a.json", options: ["--to", "aseprite", "--trim"] },
];

for (const sample of ["hero.achx", "slime.json"]) {
  for (const [number, { player, output, options, timed }] of cases.entries()) {
    test(`${player} plays ${sample} ${options.join(" ")}`, { timeout: 120_000 }, async () => {
      const job = prepare(sample, `${sample}-${number}`, output, options);
      const results = await play(player, job);
      for (const clip of job.clips) {
        const shown = results[clip.name];
        assert.equal(shown.length, clip.frames.length, clip.name);
        for (const [index, { difference, milliseconds }] of shown.entries()) {
          assert.ok(difference <= 2, `${clip.name}, frame ${index}, differs by ${difference}`);
          if (timed) assert.equal(milliseconds, Math.round((clip.frames[index].duration * 1000) / clip.speed));
        }
      }
    });
  }
}
