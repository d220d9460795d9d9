// The installed package's size, its types, its use through a bundler, and the code in its manual.
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { cpSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { gzipSync } from "node:zlib";
import { build as bundle } from "esbuild";
import { build } from "vite";
import { here, project, root } from "./support/project.js";
import { browserSuite } from "./support/suite.js";

const { server, inPage } = await browserSuite(project, "/art/blank.html");
const dist = join(project, "node_modules/kineo/dist");
cpSync(join(here, "test/bundled"), join(project, "app"), { recursive: true });

for (const [entry, module, limit] of [
  ["index", "kineo", 600_000],
  ["packs", "kineo-packs", 280_000],
]) {
  test(`${module}.wasm has not grown past ${limit} bytes gzipped`, async (context) => {
    const { outputFiles } = await bundle({
      entryPoints: [join(dist, `${entry}.js`)],
      bundle: true,
      format: "esm",
      minify: true,
      write: false,
    });
    const [wasm, script] = [readFileSync(join(dist, `${module}.wasm`)), outputFiles[0].contents].map(
      (bytes) => gzipSync(bytes, { level: 9 }).length,
    );
    context.diagnostic(`${wasm} bytes, and ${script} of JavaScript`);
    assert.ok(wasm < limit);
  });
}

test("a strict TypeScript program compiles against it", () => {
  const options = "--strict --noEmit --skipLibCheck --target es2022 --module nodenext --lib es2022,dom".split(" ");
  const { status, stdout } = spawnSync(join(here, "node_modules/.bin/tsc"), [...options, "app/main.ts"], {
    cwd: project,
  });
  assert.equal(status, 0, String(stdout));
});

inPage("Vite bundles that program, and it runs", async (page) => {
  await build({ root: join(project, "app"), base: "./", logLevel: "error", build: { minify: false } });
  await page.goto(`${server.origin}/app/dist/index.html`);
  await page.waitForFunction(() => document.title === "hit jump");
});

for (const file of ["docs/guide/web.md", "bindings/web/README.md"]) {
  const blocks = [...readFileSync(join(root, file), "utf8").matchAll(/^```js\n(.*?)^```/gms)].map((match) => match[1]);
  assert.ok(blocks.length > 0);
  for (const [index, code] of blocks.entries()) {
    inPage(`block ${index + 1} of ${file} draws, or prints what its comments say`, async (page) => {
      const printed = [];
      page.on("console", (message) => message.type() === "log" && printed.push(message.text()));
      const expected = [...code.matchAll(/\/\/ Prints (.*)/g)].map((match) => match[1]);
      await page.evaluate(async (source) => {
        if (source.includes('querySelector("canvas")')) document.body.append(document.createElement("canvas"));
        await import(URL.createObjectURL(new Blob([source], { type: "text/javascript" })));
      }, code);
      if (expected.length > 0) return assert.deepEqual(printed, expected);
      await page.evaluate(async () => (globalThis.pixels = await import("/web/test/support/pixels.js")));
      await page.waitForFunction(() => new Set(globalThis.pixels.pixelsOf(document.querySelector("canvas"))).size > 20);
    });
  }
}
