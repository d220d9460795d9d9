// The structs of kineo.h, member for member.
import { blends, type Color, rgbaOf, samplings } from "../values.js";
import { view } from "./memory.js";
import { bool, type CType, enumeration, f32, f64, i32, pointer, sized, struct, text, u32, u64 } from "./types.js";

export const vec2 = struct({ x: f32, y: f32 });
export const rect = struct({ x: f32, y: f32, width: f32, height: f32 });
export const matrix = struct({ a: f32, b: f32, c: f32, d: f32, tx: f32, ty: f32 });
export const color: CType<string, Color> = {
  size: 4,
  align: 1,
  read: (at) => `#${view().getUint32(at).toString(16).padStart(8, "0")}`,
  write: (at, value) => view().setUint32(at, rgbaOf(value)),
};
export const colorSwap = struct({ from: color, to: color });
export const placement = sized({
  x: f32, y: f32, rotation: f32, scaleX: f32, scaleY: f32, tint: color, flipX: bool, flipY: bool,
});

export const diagnostic = struct({ status: i32, line: i32, file: text, jsonPath: text, message: text });
export const loadOptions = sized({
  gridWidth: i32, gridHeight: i32, gridFps: f32, files: pointer,
  root: text, origin: text, atlas: text, armature: text, entry: text,
});
export const clip = struct({ name: text, duration: f64, bounds: rect, frameCount: u32, loop: bool });
export const assetInfo = sized({
  isSkeleton: bool, name: text, format: text, clips: pointer, clipCount: u32, textures: pointer, textureCount: u32,
  bones: pointer, boneCount: u32, sets: pointer, setCount: u32,
});
export const libraryInfo = sized({
  assetCount: u32, graphCount: u32, tweenCount: u32, assets: pointer, graphs: pointer, tweens: pointer,
});

export const playOptions = sized({ flags: u32, repeat: u32, track: u32, fade: f64 });
export const playback = sized({
  clip: i32, frame: u32, paused: bool, finished: bool, cycles: u32, time: f64, speed: f64,
});
export const eventKinds = ["authored", "frameChanged", "cycled", "finished", "clipChanged", "tweenFinished"] as const;
export const event = struct({
  sprite: u64, userData: u64, at: f64, name: text, payload: text, kind: enumeration(eventKinds),
  clip: i32, frame: u32, track: u32, run: u32, reserved: u32,
});

export const worldOptions = sized({ yUp: bool, ySort: bool });
export const drawOptions = sized({ from: f32, to: f32, cullTo: rect });
export const step = struct({
  kind: i32, property: i32, duration: f64, value: f32, point: vec2, color, ease: text,
});
export const tweenOptions = sized({ repeat: u32, loop: bool, pingPong: bool, tag: text });
export const contact = struct({ hitter: u64, target: u64 });
export const shape = struct({ name: text, vertices: pointer, vertexCount: u32, center: vec2, radius: f32 });

export const listView = sized({ yUp: bool, snap: bool, camera: pointer });
export const run = struct({
  texture: u64, vertices: pointer, indices: pointer, colors: pointer, vertexCount: u32, firstIndex: u32,
  indexCount: u32, isMesh: bool, blend: enumeration(blends), sampling: enumeration(samplings),
});
export const listData = sized({
  runCount: u32, vertexCount: u32, indexCount: u32, meshVertexCount: u32, meshIndexCount: u32,
  runs: pointer, vertices: pointer, indices: pointer, meshVertices: pointer, meshIndices: pointer,
});
export const command = struct({ kind: i32, run: pointer, layer: pointer });
