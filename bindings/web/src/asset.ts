import type { Diagnostic } from "./errors.js";
import { Resource } from "./resource.js";
import type { Rect } from "./values.js";
import { result } from "./wasm/call.js";
import type { Handle } from "./wasm/functions.js";
import { wasm } from "./wasm/module.js";
import { assetInfo, clip } from "./wasm/structs.js";
import { arrayAt, text } from "./wasm/types.js";

export interface Clip {
  readonly name: string;
  /** Of one pass, in seconds. */
  readonly duration: number;
  /** Of all its frames. For a skeleton, ask a sprite. */
  readonly bounds: Rect;
  readonly frameCount: number;
  readonly loop: boolean;
}

/** Something immutable that was read from a file. */
export abstract class Loaded extends Resource {
  /** What was ignored or repaired when it loaded. */
  warnings: readonly Diagnostic[] = [];
}

/** All that one animation file holds, with its pictures. */
export class Asset extends Loaded {
  readonly name: string;
  readonly format: string;
  readonly isSkeleton: boolean;
  readonly clips: readonly Clip[];
  readonly bones: readonly string[];
  /** A skeleton's attachment sets, which Spine calls skins. */
  readonly sets: readonly string[];

  /** @internal */
  constructor(handle: Handle) {
    super("Asset", handle);
    const info = result(assetInfo, (out) => wasm._kineo_asset_get_info(handle, out));
    this.name = info.name;
    this.format = info.format;
    this.isSkeleton = info.isSkeleton;
    this.clips = arrayAt(clip, info.clips, info.clipCount);
    this.bones = arrayAt(text, info.bones, info.boneCount);
    this.sets = arrayAt(text, info.sets, info.setCount);
  }
}

/** A state machine that chooses a sprite's clips. */
export class Graph extends Loaded {
  declare private readonly isGraph: never;

  /** @internal */
  constructor(handle: Handle) {
    super("Graph", handle);
  }
}

/** Keyframes for a sprite's properties, such as a WebGAL animation. */
export class Tween extends Loaded {
  declare private readonly isTween: never;

  /** @internal */
  constructor(handle: Handle) {
    super("Tween", handle);
  }
}
