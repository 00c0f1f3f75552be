// The browser decodes a picture for the worker, as `balda_vision/picture/` does for the server.

import { BAD_REQUEST, Failure } from "#page/base/failure.js";
import { setup, t } from "#page/base/setup.js";

const limits = /** @type {{maxPixels: number, previewSide: number}} */ (setup.site);

/** A browser decodes a picture at its full size, and a larger one would not fit a phone's tab. */
const MOST_MEGAPIXELS = 110;
/** A 4K screenshot stays whole. A 12 MP photo is halved, which saves 150 MB and most of the wait. */
const MOST_PHOTO_PIXELS = 9_000_000;
const ANIMATED_TYPES = ["image/gif", "image/webp", "image/png", "image/apng", "image/avif"];
const PNG = { start: [0x89, 0x50, 0x4e, 0x47], end: [0x49, 0x45, 0x4e, 0x44] };
const JPEG = { start: [0xff, 0xd8], data: [0xff, 0xda], end: [0xff, 0xd9] };
const STRIP_PIXELS = 2 ** 18;
const SAMPLE_SIDE = 256;
const JPEG_QUALITY = 0.9;

/**
 * The picture upright and opaque, reduced by a whole factor if it has more than `most` pixels.
 * `makePreview` must be called once, for it also frees the decoded picture.
 * @param {Blob} file
 */
export async function decode(file, most = Infinity) {
  const isLossless = await isPng(file);
  const limit = Math.min(most, isLossless ? limits.maxPixels : MOST_PHOTO_PIXELS);
  const { bitmap, scale } = await open(file, limit);
  const { width, height } = bitmap;
  const backdrop = backdropFor(bitmap);

  /** @type {(canvas: CanvasRenderingContext2D, top: number, width: number, height: number) => void} */
  function paint(canvas, top, width, height) {
    canvas.fillStyle = backdrop;
    canvas.fillRect(0, 0, canvas.canvas.width, canvas.canvas.height);
    canvas.drawImage(bitmap, 0, -top, width, height);
  }

  // Strip by strip, so that there is no second copy of a whole photo.
  const rgb = new Uint8Array(3 * width * height);
  const rows = Math.ceil(STRIP_PIXELS / width);
  const strip = newCanvas(width, rows);
  for (let top = 0, to = 0; top < height; top += rows) {
    paint(strip, top, width, height);
    const { data } = strip.getImageData(0, 0, width, Math.min(rows, height - top));
    for (let from = 0; from < data.length; from += 4) {
      rgb[to++] = data[from];
      rgb[to++] = data[from + 1];
      rgb[to++] = data[from + 2];
    }
  }

  /** @returns {Reading["preview"]} */
  function makePreview() {
    const share = Math.min(1, limits.previewSide / Math.max(width, height));
    const [across, down] = [width, height].map((side) => Math.max(1, Math.round(side * share)));
    const preview = newCanvas(across, down);
    paint(preview, 0, across, down);
    bitmap.close();
    return {
      url: preview.canvas.toDataURL("image/jpeg", JPEG_QUALITY),
      width: across,
      height: down,
    };
  }

  return { pixels: { rgb, width, height, scale }, makePreview };
}

/**
 * @param {Blob} file
 * @returns {Promise<Blob>}
 */
export async function asJpeg(file) {
  const bitmap = await createImageBitmap(file);
  const canvas = new OffscreenCanvas(bitmap.width, bitmap.height);
  canvas.getContext("2d")?.drawImage(bitmap, 0, 0);
  bitmap.close();
  return canvas.convertToBlob({ type: "image/jpeg", quality: JPEG_QUALITY });
}

/**
 * A shared file may have no type, so its first bytes are asked.
 * @param {Blob} file
 */
export const isPng = async (file) =>
  (await file
    .slice(1, 4)
    .text()
    .catch(() => "")) === "PNG";

/**
 * @param {Blob} file
 * @param {number} most
 */
async function open(file, most) {
  if (!file.size) {
    throw refusal(
      t(
        "The file is empty. Take the picture again; if the app forbids screenshots, photograph the screen.",
      ),
    );
  }
  const { naturalWidth: width, naturalHeight: height } = await header(file);
  if (width * height > MOST_MEGAPIXELS * 1e6) {
    const sizes = { width, height, limit: MOST_MEGAPIXELS };
    throw refusal(
      t(
        "The picture is too large: {width}×{height}, and the limit is {limit} MP. Crop it to the board or scale it down.",
        sizes,
      ),
    );
  }
  let scale = 1;
  const reduced = (/** @type {number} */ side) => Math.ceil(side / scale);
  while (reduced(width) * reduced(height) > most) scale += 1;
  const size = { resizeWidth: reduced(width), resizeHeight: reduced(height) };
  /** @type {ImageBitmapOptions} The command ignores a picture's colour profile too. */
  const options = { colorSpaceConversion: "none", resizeQuality: "medium", ...(scale > 1 && size) };
  try {
    if (isCutOff(new Uint8Array(await file.arrayBuffer()))) throw new RangeError("no end marker");
    const bitmap = (await lastFrame(file, options)) ?? (await createImageBitmap(file, options));
    return { bitmap, scale };
  } catch {
    throw refusal(t("The picture is cut off or damaged. Copy it again or take a new one."));
  }
}

/**
 * Whether a PNG or a JPEG lacks its end. Safari would give as much of it as there is.
 * @param {Uint8Array} bytes
 */
function isCutOff(bytes) {
  /** @type {(at: number, marker: number[]) => boolean} */
  const isAt = (at, marker) => marker.every((byte, index) => bytes[at + index] === byte);
  /** @type {(marker: number[], from: number) => boolean} */
  const lacks = (marker, from) =>
    !bytes.findLast((byte, at) => byte === marker[0] && at >= from && isAt(at, marker));
  if (isAt(0, PNG.start)) return lacks(PNG.end, 0);
  if (!isAt(0, JPEG.start)) return false;
  // The segments before the picture's own data may hold a thumbnail, with an end of its own.
  let at = JPEG.start.length;
  while (bytes[at] === 0xff && !isAt(at, JPEG.data)) at += 2 + (bytes[at + 2] << 8) + bytes[at + 3];
  return lacks(JPEG.end, isAt(at, JPEG.data) ? at : 0);
}

/**
 * An animation's last frame, which shows the latest position. Null for a still picture, and in a
 * browser that gives only first frames.
 * @type {(file: Blob, options: ImageBitmapOptions) => Promise<ImageBitmap | null>}
 */
async function lastFrame(file, options) {
  const { type } = file;
  if (!window.ImageDecoder || !ANIMATED_TYPES.includes(type)) return null;
  const decoder = new ImageDecoder({
    data: await file.arrayBuffer(),
    type,
    colorSpaceConversion: "none",
  });
  try {
    await decoder.tracks.ready;
    const count = decoder.tracks.selectedTrack?.frameCount ?? 1;
    if (count < 2) return null;
    const { image } = await decoder.decode({ frameIndex: count - 1 });
    return await createImageBitmap(image, options).finally(() => image.close());
  } catch {
    return null; // The type comes from the file's name, and may be wrong.
  } finally {
    decoder.close();
  }
}

/**
 * An image element knows its size before any pixel is decoded.
 * @param {Blob} file
 * @returns {Promise<HTMLImageElement>}
 */
async function header(file) {
  const image = new Image();
  try {
    await new Promise((resolve, reject) => {
      Object.assign(image, { onload: resolve, onerror: reject, src: URL.createObjectURL(file) });
    });
    return image;
  } catch {
    throw refusal(
      t(
        "This browser cannot open the file as a picture. Give it a PNG or a JPEG, such as a screenshot of the board.",
      ),
    );
  } finally {
    URL.revokeObjectURL(image.src);
  }
}

/**
 * What shows through a transparent picture: white, unless all that is drawn is light.
 * @param {ImageBitmap} bitmap
 */
function backdropFor(bitmap) {
  const sample = newCanvas(SAMPLE_SIDE, SAMPLE_SIDE);
  sample.imageSmoothingEnabled = false;
  sample.drawImage(bitmap, 0, 0, SAMPLE_SIDE, SAMPLE_SIDE);
  const { data } = sample.getImageData(0, 0, SAMPLE_SIDE, SAMPLE_SIDE);
  let [drawn, light, dark] = [0, 0, 0];
  for (let at = 0; at < data.length; at += 4) {
    if (data[at + 3] < 128) continue;
    const grey = 0.299 * data[at] + 0.587 * data[at + 1] + 0.114 * data[at + 2];
    drawn += 1;
    light += Number(grey > 160);
    dark += Number(grey < 96);
  }
  return light > drawn / 2 && dark < drawn / 100 ? "#202020" : "#fff";
}

/** @type {(width: number, height: number) => CanvasRenderingContext2D} */
function newCanvas(width, height) {
  const canvas = Object.assign(document.createElement("canvas"), { width, height });
  const context = /** @type {CanvasRenderingContext2D} */ (
    canvas.getContext("2d", { willReadFrequently: true })
  );
  return context;
}

/** @param {string} message */
const refusal = (message) => new Failure(message, { status: BAD_REQUEST });
