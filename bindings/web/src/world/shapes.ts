import type { Vec2 } from "../values.js";
import { shape, vec2 } from "../wasm/structs.js";
import { arrayAt, type CType, putArray } from "../wasm/types.js";

export type Area = { center: Vec2; radius: number } | { vertices: readonly Vec2[] };
export type Shape = Area & { name: string };

export const shapeType: CType<Shape, Area & { name: string | undefined }> = {
  ...shape,
  read(at) {
    const { name, vertices, vertexCount, center, radius } = shape.read(at);
    return vertexCount > 0 ? { name, vertices: arrayAt(vec2, vertices, vertexCount) } : { name, center, radius };
  },
  write(at, area) {
    if (!("vertices" in area)) return shape.write(at, area);
    shape.write(at, { name: area.name, vertices: putArray(vec2, area.vertices), vertexCount: area.vertices.length });
  },
};
