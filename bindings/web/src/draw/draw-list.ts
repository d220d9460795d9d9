import { Resource } from "../resource.js";
import type { Blend, Matrix, Pixels, Rect, Sampling } from "../values.js";
import { call, check, result, results } from "../wasm/call.js";
import { bytesAt } from "../wasm/memory.js";
import { wasm } from "../wasm/module.js";
import * as structs from "../wasm/structs.js";
import { arrayAt, i32, pointer, put, struct } from "../wasm/types.js";

/** How the game's space maps to a list's vertices. */
export interface View {
  /** From the game's space to the target's. Default: the identity. */
  camera?: Matrix;
  /** The game's Y points up. Art still stands upright. */
  yUp?: boolean;
  /** Puts sprites on whole pixels, which keeps pixel art crisp. */
  snap?: boolean;
}

/** A vertex is five floats: x, y, a colour whose four bytes are RGBA, u and v. */
export interface Triangles {
  vertices: Float32Array;
  indices: Uint32Array;
}

/** One draw call. */
export interface Run {
  /** A key that is the same in every list. Keep your own textures by it, and fill them with `DrawList.pixels`. */
  texture: bigint;
  /** Whether its triangles are among the list's `meshes`, and not its `quads`. */
  isMesh: boolean;
  firstIndex: number;
  indexCount: number;
  blend: Blend;
  /** What the art asks for. */
  sampling: Sampling | undefined;
  /** Eight floats, `mul` and `add`, for a mesh or each quad: a pixel is clamp(texel × mul + add) × vertex colour. */
  colors: Float32Array | undefined;
}

/** Its arrays are views of kineo's memory. Use them before you next call kineo, which may move that memory. */
export interface ListData {
  runs: Run[];
  quads: Triangles;
  meshes: Triangles;
}

export const floatsPerVertex = 5;
export const floatsPerColor = 8;
const image = struct({ pixels: pointer, width: i32, height: i32 });

/** Triangles to draw, in order. Clear and refill it each frame. */
export class DrawList extends Resource {
  constructor(view?: View) {
    super(
      "DrawList",
      result(pointer, (out) => wasm._kineo_list_create(out)),
    );
    if (view) this.setView(view);
  }

  /** It keeps its view. */
  clear(): void {
    check(wasm._kineo_list_clear(this.handle));
  }

  /** For what is added from now on. */
  setView({ camera, yUp, snap }: View): void {
    call(() => {
      const view = { yUp, snap, camera: camera && put(structs.matrix, camera) };
      return wasm._kineo_list_set_view(this.handle, put(structs.listView, view));
    });
  }

  /** Of all that it draws, with the reach of filters and effects. */
  get bounds(): Rect {
    return result(structs.rect, (out) => wasm._kineo_list_bounds(this.handle, out));
  }

  /** Whether it has masks, filters or effects, which its runs leave out. */
  get hasLayers(): boolean {
    const commands = results(structs.command, (...out) => wasm._kineo_list_commands(this.handle, ...out));
    return commands.some(({ layer }) => layer !== 0);
  }

  /** No vertex is copied. */
  data(): ListData {
    const data = result(structs.listData, (out) => wasm._kineo_list_get_data(this.handle, out));
    const { buffer } = wasm.HEAPU8;
    const runs = arrayAt(structs.run, data.runs, data.runCount).map((run): Run => {
      const { texture, isMesh, firstIndex, indexCount, blend, sampling } = run;
      const colorCount = isMesh ? 1 : indexCount / 6;
      const colors = run.colors === 0 ? undefined : new Float32Array(buffer, run.colors, floatsPerColor * colorCount);
      return { texture, isMesh, firstIndex, indexCount, blend, sampling, colors };
    });
    return {
      runs,
      quads: {
        vertices: new Float32Array(buffer, data.vertices, floatsPerVertex * data.vertexCount),
        indices: new Uint32Array(buffer, data.indices, data.indexCount),
      },
      meshes: {
        vertices: new Float32Array(buffer, data.meshVertices, floatsPerVertex * data.meshVertexCount),
        indices: new Uint32Array(buffer, data.meshIndices, data.meshIndexCount),
      },
    };
  }

  /** A copy of the picture for a run's `texture`, ready to upload. */
  pixels(texture: bigint): Pixels {
    const loaded = result(pointer, (out) => wasm._kineo_texture_load(this.handle, texture, 0, out));
    try {
      const { pixels, width, height } = result(image, (out) => wasm._kineo_image_pixels(loaded, out, out + 4, out + 8));
      return { width, height, data: bytesAt(pixels, 4 * width * height).slice() };
    } finally {
      wasm._kineo_destroy(loaded);
    }
  }
}
