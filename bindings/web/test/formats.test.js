// The installed package draws a file of each format as the CPU renderer does.
import assert from "node:assert/strict";
import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { zipSync } from "fflate";
import { art, project } from "./support/project.js";
import { assertMatches, meshes, referenceFor, rig, skeleton } from "./support/scenes.js";
import { browserSuite } from "./support/suite.js";

const { inPage } = await browserSuite(project, "/art/blank.html");

const small = { x: -16, y: -16, scale: 4, at: 0.05 };
const smallSkeleton = { ...meshes, x: -32, y: -32, scale: 2, at: 0 };
const packs = {
  "a pack's flipbook": { file: "packed/art.kineo", clip: "Walk", options: { entry: "hero" } },
  "a pack's skeleton": { ...skeleton, file: "packed/art.kineo", options: { entry: skeleton.file } },
  "a pack with its sheet inside": { ...rig, file: "packed/rig.kineo" },
};
const scenes = {
  "FlatRedBall XML": { file: "hero.achx", clip: "Walk", sampling: "nearest" },
  "FlatRedBall XML, with added colour": { file: "hero.achx", clip: "Hurt", at: 0.01 },
  "FlatRedBall JSON": { file: "coin.achj" },
  "an Olympe bank": { file: "slime.json", clip: "hop" },
  "Animate, with a mask and a glow": { ...rig, file: "fox-rig/Animation.json" },
  "Animate, by its folder": { ...rig, clip: "Idle" },
  "Spine JSON": skeleton,
  "Spine binary, premultiplied": { file: "skel/a.skel", clip: "wave", ...smallSkeleton },
  "DragonBones JSON": { file: "dragonbones/a.json", clip: "go", ...smallSkeleton },
  "DragonBones binary": { file: "dbbin/a.dbbin", clip: "go", ...smallSkeleton },
  "Aseprite JSON": { file: "aseprite/hero.json", clip: "Walk" },
  "Aseprite's own": { file: "layers.aseprite", ...small },
  "TexturePacker, of two pages": { file: "sheet/a.json", ...small },
  Sparrow: { file: "sparrow/hero.xml", clip: "Walk" },
  Godot: { file: "godot/hero.tres", clip: "Walk" },
  Cocos: { file: "cocos/a.plist", ...small },
  libGDX: { file: "libgdx/a.atlas", ...small },
  "an animated GIF": { file: "walk.gif" },
  "an animated WebP": { file: "walk.webp" },
  "an animated WebP that blends": { file: "animated/lossless.webp", ...small, at: 0.15 },
  "an animated PNG": { file: "animated/blending.png", ...small, at: 0.15 },
  "numbered pictures, in a zip": { file: "numbered", url: "numbered.zip" },
  "a picture cut by a grid": { file: "slime.png", options: { grid: { width: 32, height: 32 } } },
  "a JPEG that EXIF turns": { file: "picture/turned.jpg", ...small },
  "a PNG that EXIF turns": { file: "picture/turned.png", ...small },
  "a lossy WebP": { file: "picture/lossy.webp", ...small },
  "a TGA": { file: "picture/runs.tga", ...small },
  "a BMP": { file: "picture/rgb.bmp", ...small },
  "a WebGAL animation, with a blur": {
    file: "hero.png",
    tween: "story/animation/wake.json",
    options: { origin: "center" },
  },
  "a WebGAL animation, with bloom and a shockwave": {
    file: "hero.png",
    tween: "story/animation/impact.json",
    options: { origin: "center" },
  },
  "a blend that reads the canvas": { file: "hero.achx", blend: "overlay" },
  ...packs,
};

const numbered = readdirSync(join(art, "numbered")).map((name) => [name, readFileSync(join(art, "numbered", name))]);
writeFileSync(join(art, "numbered.zip"), zipSync({ numbered: Object.fromEntries(numbered) }));

async function draw([build, scene]) {
  const kineo = await import(build);
  const { compare } = await import("/web/test/support/pixels.js");
  const { sampling = "bilinear" } = scene;
  const renderer = (globalThis[sampling] ??= new kineo.Renderer(new OffscreenCanvas(scene.side, scene.side), {
    sampling,
  }));
  const [world, list] = [new kineo.World(), new kineo.DrawList({ camera: scene.camera })];
  const sprite = world.add(await kineo.load(scene.url ?? scene.file, scene.options), { clip: scene.clip });
  if (scene.tween) sprite.tween(await kineo.loadTween(scene.tween));
  if (scene.blend) sprite.setPaint({ blend: scene.blend });
  world.advance(scene.at);
  world.draw(list);
  renderer.clear("#304050");
  renderer.render(list);
  return compare(renderer.canvas, scene.picture, scene.tolerance);
}

for (const [build, all] of Object.entries({ kineo: scenes, "kineo/packs": packs })) {
  inPage(`"${build}" draws as the CPU renderer does`, async (page, context) => {
    for (const [name, scene] of Object.entries(all))
      await context.test(name, async () => assertMatches(await page.evaluate(draw, [build, referenceFor(scene)])));
  });
}

inPage("the comparison tells one frame from the next", async (page) => {
  const later = { ...referenceFor({ file: "hero.achx", clip: "Walk" }), at: 0.33 };
  const difference = await page.evaluate(draw, ["kineo", later]);
  assert.throws(() => assertMatches(difference), /are wrong/);
});
