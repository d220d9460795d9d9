// Chromium, and a server on this machine for a folder.
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { extname, join, normalize } from "node:path";
import { chromium } from "playwright-core";
import { here } from "./project.js";

const types = {
  ".css": "text/css",
  ".html": "text/html",
  ".js": "text/javascript",
  ".mjs": "text/javascript",
  ".svg": "image/svg+xml",
  ".wasm": "application/wasm",
};
const imports = {
  kineo: "/node_modules/kineo/dist/index.js",
  "kineo/packs": "/node_modules/kineo/dist/packs.js",
  "kineo/pixi": "/node_modules/kineo/dist/pixi.js",
  "kineo/element": "/node_modules/kineo/dist/element.js",
  "pixi.js": "/node_modules/pixi.js/dist/pixi.min.mjs",
};
const blank = `<!doctype html><link rel="icon" href="data:,">
<script type="importmap">${JSON.stringify({ imports })}</script>`;

/**
 * Any `blank.html` is an empty page with an import map, and `/web/` is this package's source. `routes` has handlers by
 * path, and `requests` lists the paths that were asked for.
 */
export async function serve(folder) {
  const [routes, requests] = [new Map(), []];
  const server = createServer(async (request, response) => {
    const path = normalize(decodeURIComponent(request.url.split("?")[0]));
    requests.push(path);
    if (routes.has(path)) return routes.get(path)(response);
    const file = path.startsWith("/web/") ? join(here, path.slice(4)) : join(folder, path);
    const body = path.endsWith("/blank.html") ? blank : await readFile(file).catch(() => undefined);
    response.writeHead(body === undefined ? 404 : 200, {
      "content-type": types[extname(path)] ?? "application/octet-stream",
      // These two make the clock precise.
      "cross-origin-opener-policy": "same-origin",
      "cross-origin-embedder-policy": "require-corp",
    });
    response.end(body);
  });
  await new Promise((listening) => server.listen(0, "127.0.0.1", listening));
  return { origin: `http://127.0.0.1:${server.address().port}`, routes, requests, close: () => server.close() };
}

export function launch() {
  return chromium.launch({ executablePath: process.env.CHROMIUM, args: ["--enable-unsafe-swiftshader"] });
}

/** `page.problems` collects uncaught errors, WebGL's errors and requests to other origins. */
export async function openPage(browser, url, options = {}) {
  const page = await browser.newPage(options);
  page.problems = [];
  page.on("pageerror", (error) => page.problems.push(error.message));
  page.on("console", (message) => {
    if (/INVALID_|Content Security Policy/.test(message.text())) page.problems.push(message.text());
  });
  page.on("request", (request) => {
    if (new URL(request.url()).origin !== new URL(url).origin && !request.url().startsWith("data:"))
      page.problems.push(`requested ${request.url()}`);
  });
  await page.goto(url);
  return page;
}
