import assert from "node:assert/strict";
import { after, test } from "node:test";
import { launch, openPage, serve } from "./browser.js";

/** A server and a browser for one file of tests. `inPage` is a test in a new page, which must have no problems. */
export async function browserSuite(folder, path) {
  const [server, browser] = await Promise.all([serve(folder), launch()]);
  after(async () => {
    await browser.close();
    server.close();
  });
  const inPage = (name, body, options) =>
    test(name, { timeout: 300_000 }, async (context) => {
      const page = await openPage(browser, server.origin + path, options);
      try {
        await body(page, context);
        assert.deepEqual(page.problems, []);
      } finally {
        await page.close();
      }
    });
  return { server, inPage };
}
