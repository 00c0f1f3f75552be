// The reader's libraries, as Python imports them from `browser_libraries`.
// Python calls them directly and cannot wait, so everything here but the start is synchronous.

import createOpenCV from "opencv";
import * as lettering from "./lettering.js";
import { openNetwork, startNetworks } from "./networks.js";
import { startTesseract } from "./tesseract.js";
import { streamed } from "./wasm.js";

/** @param {Addresses} files */
export async function startLibraries(files) {
  const [opencv, readTable] = await Promise.all([
    createOpenCV(streamed(files.opencv)).finally(() => performance.mark("OpenCV has started")),
    startTesseract(files).finally(() => performance.mark("Tesseract has started")),
    startNetworks(files.networks).finally(() => performance.mark("XNNPACK has started")),
  ]);
  return { opencv, readTable, openNetwork, lettering };
}
