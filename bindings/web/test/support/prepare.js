// Installs the packed tarball into an empty project, beside a file of each format.
import { execFileSync } from "node:child_process";
import { cpSync, mkdirSync, readFileSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { art, here, kineo, project, root } from "./project.js";

const { version } = JSON.parse(readFileSync(join(here, "package.json"), "utf8"));
rmSync(project, { recursive: true, force: true });
mkdirSync(project);
writeFileSync(join(project, "package.json"), '{"private": true, "type": "module"}');
execFileSync("npm", ["install", "--offline", "--no-audit", `../kineo-${version}.tgz`], { cwd: project });
symlinkSync(join(here, "node_modules/pixi.js"), join(project, "node_modules/pixi.js"));
writeFileSync(join(project, "full.js"), 'export * from "kineo";');

cpSync(join(root, "samples"), art, { recursive: true });
kineo("convert", "hero.achx", "aseprite/hero.json", "--to", "aseprite", "--repack");
kineo("convert", "hero.achx", "sparrow/hero.xml", "--repack");
kineo("convert", "hero.achx", "godot/hero.tres", "--repack");
kineo("render", "hero.achx", "--clip", "Walk", "-o", "walk.gif");
kineo("render", "hero.achx", "--clip", "Walk", "-o", "walk.webp");
kineo("render", "hero.achx", "--clip", "Walk", "-o", "numbered/walk-##.png");
kineo("pack", "hero.achx", "hero-graph.json", "slime.json", "fox-skeleton", "-o", "packed/art.kineo");
kineo("pack", "fox-rig", "--embed", "-o", "packed/rig.kineo");

// The fuzzers' seeds stand for the formats that kineo does not write. In one, a line `--- NAME` starts a further file.
const seeds = join(root, "fuzz/inputs");
for (const folder of ["animated", "picture"]) cpSync(join(seeds, folder), join(art, folder), { recursive: true });
cpSync(join(seeds, "aseprite/layers.aseprite"), join(art, "layers.aseprite"));
for (const [seed, name] of Object.entries({
  "cocos/every-format.plist": "a.plist",
  "dbbin/5.5.bin": "a.dbbin",
  "dragonbones/5.5.txt": "a.json",
  "libgdx/old-and-new.txt": "a.atlas",
  "sheet/multipack.txt": "a.json",
  "skel/4.2.bin": "a.skel",
})) {
  const folder = join(art, seed.split("/")[0]);
  const pieces = [name, ...readFileSync(join(seeds, seed), "latin1").split(/\n--- (.*)\n/)];
  mkdirSync(folder);
  for (let i = 0; i < pieces.length; i += 2) writeFileSync(join(folder, pieces[i]), pieces[i + 1], "latin1");
  for (const sheet of ["sheet.png", "spritemap1.png"])
    kineo("render", "fox-rig", "--frame=0", "--view=104,60,32,16", "-o", join(folder, sheet));
}
