// Measures and draws the text on a hint picture. A font is known by its file's name.

/** @param {import("./packs.js").Pack} pack */
export async function addFonts(pack) {
  const { fonts } = /** @type {WorkerGlobalScope} */ (self);
  for (const [path, data] of pack) {
    if (!path.endsWith(".ttf")) continue;
    const file = path.slice(path.lastIndexOf("/") + 1);
    if (added.has(file)) continue;
    fonts.add(await new FontFace(familyOf(file), data.slice().buffer).load());
    added.add(file);
  }
}

/** @type {(text: string, file: string, size: number) => number} */
export function measure(text, file, size) {
  return canvasWith(file, size, 1, 1).measureText(text).width;
}

/**
 * A grey image of the text, with the middle of its baseline at (x, y).
 * @type {(text: string, file: string, size: number, x: number, y: number, width: number, height: number) => Uint8Array}
 */
export function draw(text, file, size, x, y, width, height) {
  const canvas = canvasWith(file, size, width, height);
  canvas.textAlign = "center";
  canvas.fillText(text, x, y);
  const { data } = canvas.getImageData(0, 0, width, height);
  return new Uint8Array(width * height).map((_, pixel) => data[4 * pixel + 3]);
}

/** @type {Set<string>} */
const added = new Set();

/** @param {string} file */
const familyOf = (file) => file.replace(/\W/g, "_");

/** @type {(file: string, size: number, width: number, height: number) => OffscreenCanvasRenderingContext2D} */
function canvasWith(file, size, width, height) {
  const canvas = new OffscreenCanvas(width, height).getContext("2d", { willReadFrequently: true });
  if (!canvas) throw new Error("There is no canvas to draw on");
  canvas.font = `${size}px ${familyOf(file)}`;
  return canvas;
}
