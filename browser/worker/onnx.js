// Reads an ONNX file. The numbers are those of the fields in the format's onnx.proto.

import { PbfReader } from "pbf";

/** @typedef {{name: string, shape: number[], values: Float32Array}} Constant */
/** @typedef {{operator: string, inputs: string[], output: string, attributes: Record<string, any>}} Layer */
/** @typedef {{layers: Layer[], constants: Constant[], input: string, output: string}} Graph */

const [FLOAT, HALF] = [1, 10];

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
    let [type, bytes] = [0, new ArrayBuffer(0)];
    message({
      1: () => pbf.readPackedVarint(read.shape),
      2: () => (type = pbf.readVarint()),
      8: () => (read.name = pbf.readString()),
      9: () => (bytes = pbf.readBytes().slice().buffer),
    });
    if (type !== FLOAT && type !== HALF) throw new Error(`${read.name} is not made of floats`);
    read.values = type === HALF ? widened(new Uint16Array(bytes)) : new Float32Array(bytes);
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
  return graph;
}

/**
 * The 32-bit floats that these 16-bit ones stand for.
 * @param {Uint16Array} halves
 */
function widened(halves) {
  // The sign, the exponent and the fraction move to their places. Only the exponent's bias differs.
  const bits = new Uint32Array(halves.length);
  for (let i = 0; i < bits.length; i += 1) {
    bits[i] = ((halves[i] & 0x8000) << 16) | ((halves[i] & 0x7fff) << 13);
  }
  return new Float32Array(bits.buffer).map((value) => value * 2 ** (127 - 15));
}
