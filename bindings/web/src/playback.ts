// What a player and a sprite have in common.
import type { Pointer } from "./wasm/functions.js";
import { type eventKinds, playOptions } from "./wasm/structs.js";
import { constant, put } from "./wasm/types.js";

const directions = ["forward", "backward", "pingPong"] as const;

export interface PlayOptions {
  /** Starts again even if the clip is current. */
  restart?: boolean;
  /** Starts at the same fraction of a pass as the current clip is at. */
  keepPhase?: boolean;
  /** True loops, whatever the clip says. To play a looping clip once, use `repeat: 1`. */
  loop?: boolean;
  /** Plays this many passes, and then ends. */
  repeat?: number;
  /** Only a flipbook can ping-pong. */
  direction?: (typeof directions)[number];
  /** Waits for the current clip to end. A flipbook then takes no other option. */
  queue?: boolean;
  /** A skeleton's, below 32. Higher tracks are laid over lower ones. */
  track?: number;
  /** A skeleton's cross-fade, in seconds. Default: the clip's own. */
  fade?: number;
}

/** Of a flipbook, or of a skeleton's track 0. */
export interface Playback {
  /** Undefined if none plays. */
  readonly clip: string | undefined;
  readonly frame: number;
  readonly finished: boolean;
  /** Passes that are complete. */
  readonly cycles: number;
  /** Seconds into the current pass. Setting it fires no events. */
  time: number;
  /** Below 0 plays backwards. */
  speed: number;
  paused: boolean;
  /** Asking for the current clip does not restart it, so this can be called every tick. */
  play(clip: string, options?: PlayOptions): void;
}

/** Something that happened during a step. */
export interface ClipEvent {
  kind: (typeof eventKinds)[number];
  /** An authored event's name, a tween's tag, or else the clip's name. */
  name: string;
  payload: string;
  /** Seconds from the start of the step. */
  at: number;
  frame: number;
  track: number;
}

export function putPlayOptions(options: PlayOptions): Pointer {
  const { restart, keepPhase, loop, direction = "forward", queue, repeat, track, fade } = options;
  const way = constant(directions, direction);
  const flags = [restart, keepPhase, loop, way === 1, way === 2, queue].reduce(
    (bits, isSet, bit) => (isSet ? bits | (1 << bit) : bits),
    0,
  );
  return put(playOptions, { flags, repeat, track, fade: fade === 0 ? -1 : fade });
}

export function clipEvent({ kind, name, payload, at, frame, track }: ClipEvent): ClipEvent {
  return { kind, name, payload, at, frame, track };
}
