// Runs the reader's ONNX networks on XNNPACK, which TensorFlow.js carries as WebAssembly.
// ONNX puts an image's channels first, and XNNPACK puts them last.

import * as tf from "@tensorflow/tfjs-core";
import { setWasmPaths } from "@tensorflow/tfjs-backend-wasm";
import { readGraph } from "./onnx.js";

/** @typedef {import("./onnx.js").Layer} Layer */
/** @typedef {(...inputs: any[]) => tf.Tensor} Step */

const CHANNELS_LAST = [0, 2, 3, 1];
const CHANNELS_FIRST = [0, 3, 1, 2];

/**
 * For each operator: from its attributes and its constant inputs, the step that computes it.
 * @type {Record<string, (attributes: Record<string, any>, constants: any[]) => Step>}
 */
const OPERATORS = {
  Conv({ strides, pads: [top, left, bottom, right], dilations, activation }, [, weights, bias]) {
    const filter = tf.transpose(weights, [2, 3, 1, 0]);
    /** @type {any} */
    const pad = [
      [0, 0],
      [top, bottom],
      [left, right],
      [0, 0],
    ];
    return (x) => tf.fused.conv2d({ x, filter, bias, strides, pad, dilations, activation });
  },
  Abs: () => tf.abs,
  Add: () => tf.add,
  Cast: () => tf.clone, // Every constant is read as 32-bit floats.
  Concat:
    ({ axis }) =>
    (...parts) =>
      tf.concat(parts, CHANNELS_FIRST[axis]),
  Constant:
    ({ value }) =>
    () =>
      tf.tensor(value.values, value.shape),
  Log: () => tf.log,
  Resize(_, [, , scales]) {
    const [, , down, across] = scales.dataSync();
    return (x) => tf.image.resizeNearestNeighbor(x, [x.shape[1] * down, x.shape[2] * across]);
  },
  Relu: () => tf.relu,
};

/** @param {string} address Of XNNPACK's build for SIMD, on one thread. */
export async function startNetworks(address) {
  tf.enableProdMode();
  tf.env().set("WASM_HAS_MULTITHREAD_SUPPORT", false);
  const builds = ["", "-simd", "-threaded-simd"].map((kind) => `tfjs-backend-wasm${kind}.wasm`);
  setWasmPaths(Object.fromEntries(builds.map((name) => [name, address])));
  if (!(await tf.setBackend("wasm"))) throw new Error("XNNPACK did not start");
}

/**
 * The function that runs the network on a NumPy array of images.
 * @param {Bytes} file
 */
export function openNetwork(file) {
  const graph = readGraph(file.toJs());
  const constants = new Map(graph.constants.map((c) => [c.name, tf.tensor(c.values, c.shape)]));
  const steps = fused(graph.layers).flatMap(({ operator, attributes, inputs, output }) => {
    if (!OPERATORS[operator]) throw new Error(`networks.js lacks the operator ${operator}`);
    const known = inputs.map((name) => constants.get(name));
    const compute = OPERATORS[operator](attributes, known);
    if (!known.every(Boolean)) return [{ inputs, output, compute }];
    constants.set(output, compute(...known));
    return [];
  });

  /** @param {tf.Tensor} images */
  function run(images) {
    const values = new Map(constants).set(graph.input, tf.transpose(images, CHANNELS_LAST));
    for (const [index, { inputs, output, compute }] of steps.entries()) {
      values.set(output, compute(...inputs.map((name) => values.get(name))));
      const needed = steps.slice(index + 1).flatMap((step) => step.inputs);
      const spent = inputs.filter((name) => !constants.has(name) && !needed.includes(name));
      for (const name of spent) values.get(name)?.dispose();
    }
    return tf.transpose(/** @type {tf.Tensor} */ (values.get(graph.output)), CHANNELS_FIRST);
  }

  return (/** @type {import("pyodide/ffi").PyBuffer} */ array) => {
    const view = array.getBuffer("f32");
    const result = tf.tidy(() =>
      run(tf.tensor(/** @type {Float32Array} */ (view.data), view.shape)),
    );
    const output = { shape: result.shape, values: result.dataSync() };
    view.release();
    result.dispose();
    return output;
  };
}

/**
 * The layers, with each Relu done by the Conv that it follows, which spares a pass over the image.
 * @param {Layer[]} layers
 */
function fused(layers) {
  const usersOf = (/** @type {Layer} */ { output }) =>
    layers.filter(({ inputs }) => inputs.includes(output));
  const absorbed = new Set();
  const merged = layers.map((layer) => {
    const [next, ...others] = usersOf(layer);
    if (layer.operator !== "Conv" || next?.operator !== "Relu" || others.length) return layer;
    absorbed.add(next);
    return {
      ...layer,
      output: next.output,
      attributes: { ...layer.attributes, activation: "relu" },
    };
  });
  return merged.filter((layer) => !absorbed.has(layer));
}
