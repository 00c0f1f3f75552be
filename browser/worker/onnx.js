// Reads an ONNX file. The numbers are those of the fields in the format's onnx.proto.

import { PbfReader } from "pbf";

/** @typedef {{name: string, shape: number[], values: Float32Array}} Constant */
/** @typedef {{operator: string, inputs: string[], output: string, attributes: Record<string, any>}} Layer */
/** @typedef {{layers: Layer[], constants: Constant[], input: string, output: string}} Graph */

/** @type {Record<number, (bytes: ArrayBuffer) => Float32Array>} By ONNX's number of the type. */
const DECODERS = {
  1: (bytes) => new Float32Array(bytes),
  10: (bytes) => fromHalves(new Uint16Array(bytes)),
};

/**
 * The graph of a network that has one input and one output.
 * @param {Uint8Array} file
 * @returns {Graph}
 */
export function readGraph(file) {
  /** @type {Graph} */
  const graph = { layers: [], constants: [], input: "", output: "" };
  const pbf = new PbfReader(file);
  /** @param {Record<number, () => unknown>} fields */
  const message = (fields) => pbf.readMessage((tag) => void fields[tag]?.(), null);

  function name() {
    let text = "";
    message({ 1: () => (text = pbf.readString()) });
    return text;
  }

  function constant() {
    /** @type {Constant} */
    const read = { name: "", shape: [], values: new Float32Array() };
    let type = 0;
    message({
      1: () => pbf.readPackedVarint(read.shape),
      2: () => (type = pbf.readVarint()),
      8: () => (read.name = pbf.readString()),
      9: () => (read.values = DECODERS[type](pbf.readBytes().slice().buffer)),
    });
    return read;
  }

  function attribute() {
    let key = "";
    /** @type {unknown} */
    let value = 0;
    message({
      1: () => (key = pbf.readString()),
      2: () => (value = pbf.readFloat()),
      3: () => (value = pbf.readVarint(true)),
      4: () => (value = pbf.readString()),
      5: () => (value = constant()),
      8: () => (value = pbf.readPackedVarint(Array.isArray(value) ? value : [], true)),
    });
    return { [key]: value };
  }

  function layer() {
    /** @type {Layer} */
    const read = { operator: "", inputs: [], output: "", attributes: {} };
    message({
      1: () => read.inputs.push(pbf.readString()),
      2: () => (read.output = pbf.readString()),
      4: () => (read.operator = pbf.readString()),
      5: () => Object.assign(read.attributes, attribute()),
    });
    return read;
  }

  const fields = {
    1: () => graph.layers.push(layer()),
    5: () => graph.constants.push(constant()),
    11: () => (graph.input = name()),
    12: () => (graph.output = name()),
  };
  pbf.readFields((tag) => void (tag === 7 && message(fields)), null);
  return simplified(graph);
}

/**
 * The graph without the layers that compute nothing. Every value is a 32-bit float by now.
 * @param {Graph} graph
 */
function simplified(graph) {
  /** @type {Record<string, string>} */
  const sameAs = {};
  const original = (/** @type {string} */ name) => sameAs[name] ?? name;
  const [layers, constants] = [/** @type {Layer[]} */ ([]), [...graph.constants]];
  for (const layer of graph.layers) {
    const { operator, inputs, output, attributes } = layer;
    if (operator === "Cast" || operator === "Identity") sameAs[output] = original(inputs[0]);
    else if (operator === "Constant") constants.push({ ...attributes.value, name: output });
    else layers.push({ ...layer, inputs: inputs.map(original) });
  }
  return { ...graph, layers, constants, output: original(graph.output) };
}

/**
 * A 16-bit float has a sign, five bits of exponent and ten of fraction.
 * @param {Uint16Array} halves
 */
function fromHalves(halves) {
  const bits = new Uint32Array(halves.length);
  const floats = new Float32Array(bits.buffer);
  for (let at = 0; at < halves.length; at++) {
    bits[at] = ((halves[at] & 0x8000) << 16) | ((halves[at] & 0x7fff) << 13);
    floats[at] *= 2 ** (127 - 15); // The two formats' exponents are counted from these.
  }
  return floats;
}
