// Runs in the page: the same moving, animated sprites, drawn in several ways. `frame` does one frame.
import { DrawList, load, Player, Renderer, World } from "kineo";
import { KineoView } from "kineo/pixi";
import { AnimatedSprite, autoDetectRenderer, BufferImageSource, Container, Rectangle, Texture } from "pixi.js";

const field = { width: 2560, height: 1440 };
/** A corner of the field, since an emulated GPU fills pixels slowly. No side culls, so each submits every sprite. */
const [width, height] = [256, 144];
const dt = 1 / 60;
const clip = "idle";
const asset = await load("slime.json");

/** Whole pixels, so that every renderer gives the same picture. Both sides pay for `move`. */
class Crowd {
  constructor(count) {
    let seed = 1;
    const random = (below) => (seed = (seed * 48271) % 0x7fffffff) % below;
    this.positions = Float32Array.from({ length: 2 * count }, (_, i) => random(i % 2 ? field.height : field.width));
    this.velocities = Float32Array.from({ length: 2 * count }, () => random(5) - 2);
    this.frames = Array.from({ length: count }, () => random(1000));
  }

  move() {
    const { positions, velocities } = this;
    for (let i = 0; i < positions.length; ++i) {
      const next = (positions[i] += velocities[i]);
      if (next < 0 || next > (i & 1 ? field.height : field.width)) velocities[i] = -velocities[i];
    }
  }
}

const { duration, frameCount } = asset.clips.find(({ name }) => name === clip);
const frameTime = duration / frameCount;
/** A little way into a frame, so that no step ends on the edge between two. */
const startOf = (frame) => ((frame % frameCount) + 0.013) * frameTime;
const pixiRenderer = () => autoDetectRenderer({ width, height, background: "#000", preference: "webgl" });

function kineoWorld(count) {
  const [crowd, world] = [new Crowd(count), new World()];
  const ids = BigUint64Array.from(
    crowd.frames,
    (frame) => Object.assign(world.add(asset, { clip }), { time: startOf(frame) }).id,
  );
  const step = () => {
    crowd.move();
    world.setPositions(ids, crowd.positions);
  };
  return { world, step };
}

/** The clip's frames as PixiJS textures, each with its anchor. */
function pixiFrames() {
  const [player, list] = [new Player(asset), new DrawList()];
  player.play(clip);
  let source;
  return Array.from({ length: frameCount }, (_, frame) => {
    player.time = startOf(frame);
    list.clear();
    player.draw(list);
    const { data, ...size } = list.pixels(list.data().runs[0].texture);
    source ??= new BufferImageSource({ resource: data, ...size, format: "rgba8unorm", scaleMode: "nearest" });
    const [x, y, , u, v] = list.data().quads.vertices;
    const { width, height } = list.bounds;
    const rectangle = new Rectangle(Math.round(u * size.width), Math.round(v * size.height), width, height);
    return new Texture({ source, frame: rectangle, defaultAnchor: { x: -x / width, y: -y / height } });
  });
}

export const scenes = {
  async "PixiJS AnimatedSprite"(count) {
    const [crowd, renderer, stage, textures] = [new Crowd(count), await pixiRenderer(), new Container(), pixiFrames()];
    const sprites = crowd.frames.map((frame) => {
      const sprite = new AnimatedSprite({ textures, autoUpdate: false, animationSpeed: dt / frameTime });
      sprite.anchor.copyFrom(textures[0].defaultAnchor);
      sprite.gotoAndPlay(frame % frameCount);
      sprite.update({ deltaTime: startOf(0) / dt });
      return stage.addChild(sprite);
    });
    const ticker = { deltaTime: 1 };
    return {
      canvas: renderer.canvas,
      frame() {
        crowd.move();
        const { positions } = crowd;
        for (let i = 0; i < count; ++i) {
          sprites[i].position.set(positions[2 * i], positions[2 * i + 1]);
          sprites[i].update(ticker);
        }
        renderer.render(stage);
      },
    };
  },

  async "kineo in PixiJS"(count) {
    const [{ world, step }, renderer, stage] = [kineoWorld(count), await pixiRenderer(), new Container()];
    const view = stage.addChild(new KineoView(world, { autoUpdate: false, sampling: "nearest" }));
    return {
      canvas: renderer.canvas,
      frame() {
        step();
        view.advance(dt);
        renderer.render(stage);
      },
    };
  },

  "kineo's Renderer"(count) {
    const [{ world, step }, list] = [kineoWorld(count), new DrawList()];
    const renderer = new Renderer(Object.assign(document.createElement("canvas"), { width, height }), {
      sampling: "nearest",
    });
    return {
      canvas: renderer.canvas,
      frame() {
        step();
        world.advance(dt);
        list.clear();
        world.draw(list);
        renderer.clear("#000");
        renderer.render(list);
      },
    };
  },
};
