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
    createOpenCV(streamed(files.opencv)),
    startTesseract(files),
    startNetworks(files.networks),
  ]);
  return { opencv, readTable, openNetwork, lettering };
}
