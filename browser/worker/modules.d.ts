// Libraries that come without types, or without the ones that are needed here.

/** OpenCV.js less its WebAssembly, as tools/site/scripts.py sets it apart. */
declare module "opencv" {
  export default function create(options: object): Promise<any>;
}

declare module "tesseract.js-core/tesseract-core-simd-lstm.js" {
  export default function create(options: object): Promise<any>;
}

/** Python's `bytes`. */
interface Bytes {
  toJs(): Uint8Array;
}

/** The page and the list of files. The build defines it for the service worker. */
declare const SITE_VERSION: { page: string; files: SiteFile[] };

/** TypeScript's library for workers leaves this method out. */
interface FontFaceSet {
  add(font: FontFace): FontFaceSet;
}
