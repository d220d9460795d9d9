import { Asset, Graph, Loaded, Tween } from "./asset.js";
import { result } from "./wasm/call.js";
import type { Handle } from "./wasm/functions.js";
import { putText } from "./wasm/memory.js";
import { wasm } from "./wasm/module.js";
import { libraryInfo } from "./wasm/structs.js";
import { arrayAt, pointer, text } from "./wasm/types.js";

/** The assets, graphs and tweens of a pack or a folder, by id. Each one that it gives is yours to dispose. */
export class Library extends Loaded {
  readonly assets: readonly string[];
  readonly graphs: readonly string[];
  /** Only a pack has any. */
  readonly tweens: readonly string[];

  /** @internal */
  constructor(handle: Handle) {
    super("Library", handle);
    const info = result(libraryInfo, (out) => wasm._kineo_library_get_info(handle, out));
    this.assets = arrayAt(text, info.assets, info.assetCount);
    this.graphs = arrayAt(text, info.graphs, info.graphCount);
    this.tweens = arrayAt(text, info.tweens, info.tweenCount);
  }

  asset(id: string): Asset {
    return new Asset(result(pointer, (out) => wasm._kineo_library_asset(this.handle, putText(id), out)));
  }

  graph(id: string): Graph {
    return new Graph(result(pointer, (out) => wasm._kineo_library_graph(this.handle, putText(id), out)));
  }

  tween(id: string): Tween {
    return new Tween(result(pointer, (out) => wasm._kineo_library_tween(this.handle, putText(id), out)));
  }

  /** The graph that the asset's sidecar names. */
  graphFor(assetId: string): Graph {
    return new Graph(result(pointer, (out) => wasm._kineo_library_graph_for(this.handle, putText(assetId), out)));
  }
}
