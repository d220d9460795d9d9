import { CanvasSource } from "pixi.js";
import { type DrawList, floatsPerVertex, type Triangles } from "../draw/draw-list.js";
import { paint } from "../draw/paint.js";
import type { Sampling } from "../values.js";
import type { Player } from "../player.js";
import type { World } from "../world/world.js";

const maxSide = 4096;
/** The canvas grows in steps, since a layer's size changes from frame to frame. */
const sideStep = 64;

/** What PixiJS cannot draw from runs, as a picture from kineo's own renderer. */
export class LayerPicture {
  readonly #canvas = new OffscreenCanvas(1, 1);
  readonly source = new CanvasSource({ resource: this.#canvas });

  /** `list` holds the content, with no camera. `scale` is pixels for each unit. Returns the picture's quad. */
  update(content: Player | World, list: DrawList, scale: number, sampling: Sampling): Triangles {
    const { bounds } = list;
    scale = Math.min(scale, (maxSide - 1) / Math.max(bounds.width, bounds.height));
    const [left, top] = [Math.floor(bounds.x * scale), Math.floor(bounds.y * scale)];
    const side = (now: number, needed: number) => Math.max(now, Math.ceil((needed * scale + 1) / sideStep) * sideStep);
    const [width, height] = [side(this.#canvas.width, bounds.width), side(this.#canvas.height, bounds.height)];
    this.source.resize(width, height);

    list.clear();
    list.setView({ camera: { a: scale, b: 0, c: 0, d: scale, tx: -left, ty: -top } });
    content.draw(list);
    list.setView({});
    const target = this.#canvas.getContext("2d");
    if (target) paint(list, target, sampling);
    this.source.update();

    const corner = (u: number, v: number) => [(left + u * width) / scale, (top + v * height) / scale, 0, u, v];
    const vertices = Float32Array.from([corner(0, 0), corner(1, 0), corner(1, 1), corner(0, 1)].flat());
    const words = new Uint32Array(vertices.buffer);
    for (let color = 2; color < words.length; color += floatsPerVertex) words[color] = 0xffffffff;
    return { vertices, indices: Uint32Array.of(0, 1, 2, 0, 2, 3) };
  }
}
