// Runs in the browser. Each player gives {clip: [{pixels, milliseconds}]} for a converted file, with each frame drawn
// at the top-left of a canvas of `size`.

function pixelsOf(source, { width, height }) {
  const context = new OffscreenCanvas(width, height).getContext("2d");
  context.fillStyle = "#808080";
  context.fillRect(0, 0, width, height);
  context.drawImage(source, 0, 0);
  return [...context.getImageData(0, 0, width, height).data];
}

async function picture(url, size) {
  const image = new Image();
  image.src = url;
  await image.decode();
  return pixelsOf(image, size);
}

function withPhaser({ size, cell }, preload, makeClips) {
  return new Promise((resolve) => {
    function create() {
      // About its centre, as Phaser places a sprite unless told otherwise.
      const sprite = this.add.sprite(cell.width / 2, cell.height / 2, "sheet");
      const clips = {};
      for (const animation of makeClips(this)) {
        clips[animation.key] = animation.frames.map((frame) => {
          sprite.play(animation.key).anims.setCurrentFrame(frame);
          this.game.step(0, 0);
          return { pixels: pixelsOf(this.game.canvas, size), milliseconds: frame.duration };
        });
      }
      this.game.destroy(true);
      resolve(clips);
    }
    const scene = {
      preload() {
        preload(this.load);
      },
      create() {
        setTimeout(() => create.call(this));
      },
    };
    new Phaser.Game({ type: Phaser.CANVAS, ...size, transparent: true, banner: false, audio: { noAudio: true }, scene });
  });
}

function phaserAseprite(job) {
  return withPhaser(
    job,
    (load) => load.aseprite("sheet", job.sheet, job.data),
    (scene) => scene.anims.createFromAseprite("sheet"),
  );
}

function phaserSparrow(job) {
  const animation = (scene, { name, frames }) =>
    scene.anims.create({
      key: name,
      frames: scene.anims.generateFrameNames("sheet", { prefix: name, end: frames.length - 1, zeroPad: 4 }),
    });
  return withPhaser(
    job,
    (load) => load.atlasXML("sheet", job.sheet, job.data),
    (scene) => job.clips.map((clip) => animation(scene, clip)),
  );
}

async function pixi({ data, size }) {
  const app = new PIXI.Application();
  await app.init({ ...size, backgroundAlpha: 0, preference: "webgl", autoStart: false });
  const sheet = await PIXI.Assets.load(data);
  const clips = {};
  for (const [name, textures] of Object.entries(sheet.animations)) {
    const sprite = app.stage.addChild(new PIXI.AnimatedSprite(textures, false));
    clips[name] = textures.map((_, index) => {
      sprite.gotoAndStop(index);
      app.render();
      return { pixels: pixelsOf(app.canvas, size) };
    });
    sprite.destroy();
  }
  return clips;
}

/// For each frame that the player shows: its greatest difference from kineo's picture, and its duration.
globalThis.play = async (player, job) => {
  const clips = await { phaserAseprite, phaserSparrow, pixi }[player](job);
  const results = {};
  for (const [name, frames] of Object.entries(clips)) {
    results[name] = [];
    for (const [index, { pixels, milliseconds }] of frames.entries()) {
      const wanted = await picture(`${job.pictures}/${name}-${index}.png`, job.size);
      const difference = pixels.reduce((most, level, i) => Math.max(most, Math.abs(level - wanted[i])), 0);
      results[name].push({ difference, milliseconds });
    }
  }
  return results;
};
