// The browser decodes a picture for the worker, as `balda_vision/picture/` does for the server.

import { BAD_REQUEST, Failure } from "#page/base/failure.js";
import { setup, t } from "#page/base/setup.js";

const limits = /** @type {{maxPixels: number, previewSide: number}} */ (setup.site);

/** A browser decodes a picture at its full size, and a larger one would not fit a phone's tab. */
const MOST_MEGAPIXELS = 110;
const STRIP_PIXELS = 2 ** 18;
const SAMPLE_SIDE = 256;
const JPEG_QUALITY = 0.9;

/**
 * The picture upright and opaque, reduced by a whole factor until it has at most `most` pixels.
 * `makePreview` must be called once, for it also frees the decoded picture.
 * @param {Blob} file
 */
export async function decode(file, most = limits.maxPixels) {
  const bitmap = await open(file);
  let scale = 1;
  const reduced = (/** @type {number} */ side) => Math.ceil(side / scale);
  while (reduced(bitmap.width) * reduced(bitmap.height) > most) scale += 1;
  const [width, height] = [reduced(bitmap.width), reduced(bitmap.height)];
  const backdrop = file.type === "image/jpeg" ? "#fff" : backdropFor(bitmap);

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

  /** @returns {Promise<Reading["preview"]>} */
  async function makePreview() {
    await new Promise((resume) => setTimeout(resume, 20)); // The pixels are sent first.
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

/** @param {Blob} file */
async function open(file) {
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
  // The command takes a picture's numbers as they are too, whatever its colour profile.
  return createImageBitmap(file, { colorSpaceConversion: "none" }).catch(() => {
    throw refusal(t("The picture is cut off or damaged. Copy it again or take a new one."));
  });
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
  context.imageSmoothingQuality = "medium";
  return context;
}

/** @param {string} message */
const refusal = (message) => new Failure(message, { status: BAD_REQUEST });
