// usage: node bench/run.js [FRAMES]
// Script time for a frame of 20,000 moving sprites, beside PixiJS's AnimatedSprite. It fails if the pictures differ.
import assert from "node:assert/strict";
import { launch, openPage, serve } from "../test/support/browser.js";
import { project } from "../test/support/project.js";

const frames = Number(process.argv[2] ?? 60);
const [server, browser] = await Promise.all([serve(project), launch()]);
try {
  const page = await openPage(browser, `${server.origin}/art/blank.html`);
  const results = await page.evaluate(async (settings) => (await import("/web/bench/measure.js")).measure(settings), {
    sprites: 20_000,
    frames,
    warmUp: Math.ceil(frames / 3),
  });
  for (const { name, milliseconds, wrongBytes, colors } of results) {
    const ratio = results[0].milliseconds / milliseconds;
    console.log(`${name.padEnd(24)}${milliseconds.toFixed(2).padStart(8)} ms${ratio.toFixed(1).padStart(8)}x`);
    assert.ok(
      wrongBytes === 0 && colors > 10,
      `${wrongBytes} bytes of its picture differ, and it has ${colors} values`,
    );
  }
  assert.deepEqual(page.problems, []);
} finally {
  await browser.close();
  server.close();
}
