// Draws kineo's vertices with PixiJS's WebGL renderer, straight from the module's memory.
import {
  type BLEND_MODES,
  Buffer,
  BufferUsage,
  color32BitToUniform,
  type Container,
  Geometry,
  GlProgram,
  Matrix,
  Shader,
  State,
  Texture,
  type TextureSource,
  UniformGroup,
  type WebGLRenderer,
} from "pixi.js";
import { floatsPerColor, floatsPerVertex, type Triangles } from "../draw/draw-list.js";

const vertex = `
in vec2 aPosition;
in vec4 aColor;
in vec2 aUV;
uniform mat3 uProjectionMatrix;
uniform mat3 uWorldTransformMatrix;
uniform vec4 uWorldColorAlpha;
uniform mat3 uTransformMatrix;
uniform vec4 uColor;
out vec2 vUV;
out vec4 vColor;
void main() {
  vec3 position = uProjectionMatrix * uWorldTransformMatrix * uTransformMatrix * vec3(aPosition, 1.0);
  gl_Position = vec4(position.xy, 0.0, 1.0);
  vUV = aUV;
  vColor = vec4(aColor.rgb * aColor.a, aColor.a) * uColor * uWorldColorAlpha;
}`;

const fragment = `
in vec2 vUV;
in vec4 vColor;
uniform sampler2D uTexture;
uniform vec4 uMul;
uniform vec4 uAdd;
out vec4 finalColor;
void main() {
  vec4 texel = texture(uTexture, vUV);
  vec4 straight = texel.a > 0.0 ? clamp(vec4(texel.rgb / texel.a, texel.a) * uMul + uAdd, 0.0, 1.0) : vec4(0.0);
  finalColor = vec4(straight.rgb * straight.a, straight.a) * vColor;
}`;

const plainColor = Float32Array.of(1, 1, 1, 1, 0, 0, 0, 0);
const stride = floatsPerVertex * Float32Array.BYTES_PER_ELEMENT;

/** The buffers of one set of triangles. */
export class TriangleBuffers {
  readonly #vertices = new Buffer({ data: new Float32Array(), usage: BufferUsage.VERTEX | BufferUsage.COPY_DST });
  readonly #indices = new Buffer({ data: new Uint32Array(), usage: BufferUsage.INDEX | BufferUsage.COPY_DST });
  readonly geometry = new Geometry({
    attributes: {
      aPosition: { buffer: this.#vertices, format: "float32x2", stride, offset: 0 },
      aColor: { buffer: this.#vertices, format: "unorm8x4", stride, offset: 8 },
      aUV: { buffer: this.#vertices, format: "float32x2", stride, offset: 12 },
    },
    indexBuffer: this.#indices,
  });

  /** Quads always have the same indices, so theirs are uploaded only when there are more. */
  constructor(private readonly holdsQuads: boolean) {}

  /** The arrays must stay valid until the last draw of this render. */
  set({ vertices, indices }: Triangles): void {
    if (indices.length === 0) return;
    this.#vertices.data = vertices;
    if (!this.holdsQuads) this.#indices.data = indices;
    else if (indices.length > this.#indices.data.length) this.#indices.data = indices.slice();
  }
}

/** Draws ranges of triangles in a container's place, with its alpha and tint. */
export class TriangleShader {
  readonly #state = State.for2d();
  readonly #uniforms = new UniformGroup({
    uTransformMatrix: { type: "mat3x3<f32>", value: new Matrix() },
    uColor: { type: "vec4<f32>", value: new Float32Array(4) },
    uMul: { type: "vec4<f32>", value: new Float32Array(4) },
    uAdd: { type: "vec4<f32>", value: new Float32Array(4) },
  });
  readonly #shader = new Shader({
    glProgram: GlProgram.from({ name: "kineo", vertex, fragment, preferredFragmentPrecision: "highp" }),
    resources: { uTexture: Texture.EMPTY.source, uniforms: this.#uniforms },
  });

  /** `colors` are as in a run. Neighbouring quads of equal colour are one draw call. */
  draw(
    renderer: WebGLRenderer,
    container: Container,
    { geometry }: TriangleBuffers,
    texture: TextureSource,
    run: { firstIndex: number; indexCount: number; blend: BLEND_MODES; colors?: Float32Array | undefined },
  ): void {
    const { uniforms } = this.#uniforms;
    uniforms.uTransformMatrix.copyFrom(container.groupTransform);
    color32BitToUniform(container.groupColorAlpha, uniforms.uColor, 0);
    this.#state.blendMode = run.blend;
    this.#shader.groups[100] = renderer.globalUniforms.bindGroup;
    this.#shader.resources.uTexture = texture;

    const colors = run.colors ?? plainColor;
    const indicesPerColor = (run.indexCount * floatsPerColor) / colors.length;
    for (let first = 0, end; first < colors.length; first = end) {
      for (end = first + floatsPerColor; end < colors.length && colors[end] === colors[end - floatsPerColor];) ++end;
      end -= end % floatsPerColor;
      uniforms.uMul.set(colors.subarray(first, first + 4));
      uniforms.uAdd.set(colors.subarray(first + 4, first + floatsPerColor));
      this.#uniforms.update();
      const start = run.firstIndex + (first / floatsPerColor) * indicesPerColor;
      const size = ((end - first) / floatsPerColor) * indicesPerColor;
      renderer.encoder.draw({ geometry, shader: this.#shader, state: this.#state, start, size });
    }
    this.#shader.resources.uTexture = Texture.EMPTY.source; // So that the texture can be destroyed.
  }
}
