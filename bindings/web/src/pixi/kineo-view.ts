import { type BLEND_MODES, type ContainerOptions, type Renderer, Ticker, ViewContainer, WebGLRenderer } from "pixi.js";
import { DrawList } from "../draw/draw-list.js";
import type { Player } from "../player.js";
import type { Blend, Sampling } from "../values.js";
import type { World } from "../world/world.js";
import { LayerPicture } from "./layer-picture.js";
import { Textures } from "./textures.js";
import { TriangleBuffers, TriangleShader } from "./triangles.js";

type EventOf<Content extends Player | World> = ReturnType<Content["advance"]>[number];

export interface KineoViewOptions<Content extends Player | World> extends ContainerOptions {
  /** Whether `Ticker.shared` advances it. Default: true. */
  autoUpdate?: boolean;
  /** For art that does not say. Default: "bilinear". */
  sampling?: Sampling;
  onEvent?: (event: EventOf<Content>) => void;
}

const pixiBlends: Partial<Record<Blend, BLEND_MODES>> = { add: "add", multiply: "multiply", screen: "screen" };
let shader: TriangleShader | undefined;

/** A player or a whole world as one display object, for PixiJS's WebGL renderer. It does not own its content. */
export class KineoView<Content extends Player | World = Player | World> extends ViewContainer {
  override readonly renderPipeId = "customRender";
  batched = false;
  /** Called for each event of `advance`. */
  onEvent: ((event: EventOf<Content>) => void) | undefined;

  readonly #list = new DrawList();
  readonly #quads = new TriangleBuffers(true);
  readonly #meshes = new TriangleBuffers(false);
  readonly #sampling: Sampling;
  readonly #textures: Textures;
  readonly #onTick = ({ deltaMS }: Ticker) => this.advance(deltaMS / 1000);
  #picture: LayerPicture | undefined;

  constructor(
    readonly content: Content,
    { autoUpdate = true, sampling = "bilinear", onEvent, ...options }: KineoViewOptions<Content> = {},
  ) {
    super(options);
    this.onEvent = onEvent;
    this.#sampling = sampling;
    this.#textures = new Textures(sampling);
    if (autoUpdate) Ticker.shared.add(this.#onTick);
  }

  /** Steps the content by `dt` seconds, and updates the bounds. */
  advance(dt: number): void {
    if (this.content.disposed) return;
    const events = this.content.advance(dt);
    this.onViewUpdate();
    for (const event of events) this.onEvent?.(event);
  }

  /** PixiJS calls this. */
  render(renderer: Renderer): void {
    if (!(renderer instanceof WebGLRenderer)) throw new Error('KineoView needs PixiJS\'s preference: "webgl"');
    shader ??= new TriangleShader();
    const list = this.#filledList();
    const { runs } = list.data();
    if (list.hasLayers || runs.some(({ blend }) => blend !== "normal" && !pixiBlends[blend])) {
      const { a, b, c, d } = this.worldTransform;
      const scale = Math.max(Math.hypot(a, b), Math.hypot(c, d)) * renderer.resolution;
      if (runs.length === 0 || scale === 0) return;
      this.#picture ??= new LayerPicture();
      this.#meshes.set(this.#picture.update(this.content, list, scale, this.#sampling));
      const run = { firstIndex: 0, indexCount: 6, blend: this.groupBlendMode };
      shader.draw(renderer, this, this.#meshes, this.#picture.source, run);
    } else {
      this.#drawRuns(renderer, shader, list);
    }
    this.#textures.endRender();
  }

  override destroy(options?: Parameters<ViewContainer["destroy"]>[0]): void {
    if (this.destroyed) return;
    Ticker.shared.remove(this.#onTick);
    super.destroy(options);
    this.#list.dispose();
    this.#textures.destroy();
    this.#picture?.source.destroy();
    this.#quads.geometry.destroy(true);
    this.#meshes.geometry.destroy(true);
  }

  protected override updateBounds(): void {
    const { x, y, width, height } = this.#filledList().bounds;
    this._bounds.set(x, y, x + width, y + height);
  }

  #filledList(): DrawList {
    this.#list.clear();
    if (!this.content.disposed) this.content.draw(this.#list);
    return this.#list;
  }

  #drawRuns(renderer: WebGLRenderer, triangles: TriangleShader, list: DrawList): void {
    // Loading a texture may move kineo's memory, so the vertices are asked for after it.
    for (const run of list.data().runs) this.#textures.of(list, run);
    const { runs, quads, meshes } = list.data();
    this.#quads.set(quads);
    this.#meshes.set(meshes);
    for (const run of runs) {
      const blend = pixiBlends[run.blend] ?? this.groupBlendMode;
      triangles.draw(renderer, this, run.isMesh ? this.#meshes : this.#quads, this.#textures.of(list, run), {
        ...run,
        blend,
      });
    }
  }
}
