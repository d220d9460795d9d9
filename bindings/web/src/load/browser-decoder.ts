import type { Pixels } from "../values.js";

/** As `Limits::image_pixels`. */
const maxPixels = 2 ** 26;
let shared: WebGL2RenderingContext | null = null;

/** By way of WebGL, since a 2D canvas would multiply the colours by alpha and lose their low bits. */
function pixelsOf(bitmap: ImageBitmap): Pixels {
  if (!shared || shared.isContextLost()) shared = new OffscreenCanvas(1, 1).getContext("webgl2");
  const gl = shared;
  if (!gl) throw new Error("this browser has no WebGL 2");
  const { width, height } = bitmap;
  if (Math.max(width, height) > (gl.getParameter(gl.MAX_TEXTURE_SIZE) as number) || width * height > maxPixels)
    throw new Error(`it is ${width} x ${height} pixels, which is too large for a texture here`);

  const [texture, framebuffer] = [gl.createTexture(), gl.createFramebuffer()];
  gl.bindTexture(gl.TEXTURE_2D, texture);
  gl.texImage2D(gl.TEXTURE_2D, 0, gl.RGBA8, gl.RGBA, gl.UNSIGNED_BYTE, bitmap);
  gl.bindFramebuffer(gl.FRAMEBUFFER, framebuffer);
  gl.framebufferTexture2D(gl.FRAMEBUFFER, gl.COLOR_ATTACHMENT0, gl.TEXTURE_2D, texture, 0);
  const data = new Uint8Array(4 * width * height);
  gl.readPixels(0, 0, width, height, gl.RGBA, gl.UNSIGNED_BYTE, data);
  gl.deleteFramebuffer(framebuffer);
  gl.deleteTexture(texture);
  if (gl.getError() !== gl.NO_ERROR) throw new Error("WebGL could not read its pixels");
  return { width, height, data };
}

export async function decodeInBrowser(bytes: Uint8Array<ArrayBuffer>): Promise<Pixels> {
  const bitmap = await createImageBitmap(new Blob([bytes]), { premultiplyAlpha: "none", colorSpaceConversion: "none" });
  try {
    return pixelsOf(bitmap);
  } finally {
    bitmap.close();
  }
}
