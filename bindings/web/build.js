// Bundles the package into dist/ and the page into build/web/page, from the modules that CMake built.
import { cpSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { basename, dirname, join, relative, resolve } from "node:path";
import { build } from "esbuild";
import { zipSync } from "fflate";

const root = resolve("../..");
const modules = join(root, "build/web");
const page = join(modules, "page");
const settings = { bundle: true, format: "esm", target: "es2022", minify: true, alias: { "@modules": modules } };

const { version } = JSON.parse(readFileSync("package.json", "utf8"));
const header = readFileSync(join(root, "include/kineo/version.hpp"), "utf8");
if (version !== [...header.matchAll(/#define KINEO_VERSION_\w+ (\d+)/g)].map((match) => match[1]).join("."))
  throw new Error(`package.json has the version ${version}, which is not that of version.hpp`);

const others = ["node_modules/fflate/LICENSE", ...readFileSync(join(modules, "licences.txt"), "utf8").split(";")];
const licences = [
  readFileSync(join(root, "LICENSE"), "utf8"),
  ...others.map((file) => `${basename(dirname(file))}\n\n${readFileSync(file, "utf8")}`),
];

function addModules(folder, names) {
  for (const name of names) cpSync(join(modules, `${name}.wasm`), join(folder, `${name}.wasm`));
  writeFileSync(join(folder, "LICENSES.txt"), licences.join(`\n${"-".repeat(80)}\n`));
}

for (const name of readdirSync("dist")) if (name !== "types") rmSync(join("dist", name));
const entryPoints = ["index", "packs", "pixi", "element"].map((name) => `src/${name}.ts`);
await build({ ...settings, entryPoints, outdir: "dist", splitting: true, external: ["pixi.js"] });
addModules("dist", ["kineo", "kineo-packs"]);

rmSync(page, { recursive: true, force: true });
await build({ ...settings, entryPoints: ["page/main.ts", "page/style.css"], outdir: page });
for (const name of ["index.html", "icon.svg"]) cpSync(join("page", name), join(page, name));
addModules(page, ["kineo-page"]);

const samples = join(root, "samples");
const art = readdirSync(samples, { recursive: true, withFileTypes: true })
  .filter((entry) => /\.(png|json|ach[xj]|atlas)$/.test(entry.name))
  .map((entry) => join(entry.parentPath, entry.name))
  .map((file) => [relative(samples, file), readFileSync(file)]);
writeFileSync(join(page, "samples.zip"), zipSync(Object.fromEntries(art)));
