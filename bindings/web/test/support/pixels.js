// Runs in the page.

export function pixelsOf(source, { width, height } = source) {
  const target = new OffscreenCanvas(width, height).getContext("2d");
  target.drawImage(source, 0, 0);
  return target.getImageData(0, 0, width, height).data;
}

export function countOpaque(source) {
  return pixelsOf(source).filter((value, i) => i % 4 === 3 && value > 0).length;
}

/**
 * Compares a canvas with a picture file. `drawn` counts the picture's pixels that differ from its first, and
 * `wrong` those where a channel of the canvas is off by more than `tolerance`.
 */
export async function compare(canvas, url, tolerance) {
  const actual = pixelsOf(canvas);
  const expected = pixelsOf(await createImageBitmap(await (await fetch(url)).blob()), canvas);
  let [drawn, wrong] = [0, 0];
  for (let i = 0; i < expected.length; i += 4) {
    const differs = (other, at, by) => [0, 1, 2, 3].some((k) => Math.abs(expected[i + k] - other[at + k]) > by);
    if (differs(expected, 0, 0)) ++drawn;
    if (differs(actual, i, tolerance)) ++wrong;
  }
  return { drawn, wrong };
}
