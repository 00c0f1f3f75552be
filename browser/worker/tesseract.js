// Tesseract as a library, with the same Russian data as the program that the command runs.

import createTesseract from "tesseract.js-core/tesseract-core-simd-lstm.js";
import { fetchPack } from "./packs.js";
import { streamed } from "./wasm.js";

const LANGUAGE = "rus";
/** The program prints this line before its table, and the library does not. */
const HEADER =
  "level page_num block_num par_num line_num word_num left top width height conf text\n";

/**
 * Resolves to the function that reads a grey image into Tesseract's table of words.
 * @param {Addresses} files
 */
export async function startTesseract(files) {
  const quiet = { print() {}, printErr() {}, TesseractProgress() {} };
  const [core, data] = await Promise.all([
    createTesseract({ ...streamed(files.tesseract), ...quiet }),
    fetchPack(files.tesseractData),
  ]);
  const api = new core.TessBaseAPI();
  for (const [name, bytes] of data) core.FS.writeFile(name, bytes, { canOwn: true });
  if (api.Init("/", LANGUAGE, core.OEM_LSTM_ONLY)) throw new Error("Tesseract did not start");
  for (const name of data.keys()) core.FS.unlink(name);

  /** @type {(grey: Bytes, width: number, height: number, mode: number, variables: string) => string} */
  return (grey, width, height, mode, variables) => {
    for (const pair of Object.entries(JSON.parse(variables))) api.SetVariable(...pair);
    const file = new Uint8Array(width * height + 32);
    const { written } = new TextEncoder().encodeInto(`P5 ${width} ${height} 255\n`, file);
    file.set(grey.toJs(), written);
    core.FS.writeFile("/input", file, { canOwn: true }); // SetImageFile reads from this path.
    api.SetPageSegMode(mode);
    if (api.SetImageFile() || api.Recognize(null)) throw new Error("Tesseract failed");
    return HEADER.replaceAll(" ", "\t") + api.GetTSVText(0);
  };
}
