/**
 * Options with which an Emscripten module compiles its WebAssembly while that is being read.
 * @param {string} address
 */
export function streamed(address) {
  return {
    /** @type {(imports: WebAssembly.Imports, done: Function) => void} */
    instantiateWasm(imports, done) {
      WebAssembly.instantiateStreaming(fetch(address), imports).then(({ instance, module }) =>
        done(instance, module),
      );
    },
  };
}
