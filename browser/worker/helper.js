// The worker that stands where the server would: it runs the project's Python, on Pyodide.
// It starts in two stages, so that a typed game does not wait for the picture reader.

import { loadPyodide } from "pyodide";
import { CompiledDictionaries } from "./compiled.js";
import { fetchPack, unpack } from "./packs.js";

const COMPILED = "/compiled";

/** @type {ReturnType<typeof startEngine>} */
let engine;
/** @type {ReturnType<typeof startReader>} */
let reader;

addEventListener("message", async (/** @type {MessageEvent<Order>} */ { data: order }) => {
  try {
    if (order.type === "engine") await (engine = startEngine(order.files));
    else if (order.type === "reader") await (reader = startReader(order.files));
    else postMessage({ id: order.id, reply: await answer(order) });
  } catch (error) {
    postMessage({ crash: String(error) });
  }
});

// A library that fails to start may never settle its promise, and says so only in this way.
addEventListener("unhandledrejection", ({ reason }) => postMessage({ crash: String(reason) }));

/** @param {Addresses} files */
async function startEngine(files) {
  const compiled = new CompiledDictionaries(files.code, COMPILED);
  const [pyodide, ...packs] = await Promise.all([
    loadPyodide({
      indexURL: new URL(".", files.python).href,
      stdLibURL: files.standardLibrary,
      lockFileURL: files.pythonLock,
      env: { HOME: "/home/player", BALDA_VISION_CACHE: COMPILED },
    }),
    ...[files.code, files.packages, files.words].map(fetchPack),
  ]);
  performance.mark("Python has started");
  install(packs, pyodide, "/engine");
  await compiled.restore(pyodide.FS);
  const helper = withoutCollecting(pyodide, () => pyodide.pyimport("browser.python.helper"));
  performance.mark("the engine is imported");
  helper.prepare_engine();
  performance.mark("the dictionary is open");
  setTimeout(() => compiled.keep(pyodide.FS));
  return { pyodide, helper, compiled };
}

/** @param {Addresses} files */
async function startReader(files) {
  /** @type {Promise<typeof import("./libraries.js")>} */
  const script = import(files.libraries);
  const [libraries, numpy, models, { pyodide, helper }] = await Promise.all([
    script.then(({ startLibraries }) => startLibraries(files)),
    fetchPack(files.numpy),
    fetchPack(files.models),
    engine,
  ]);
  await new Promise((resume) => setTimeout(resume)); // A waiting game request goes first.
  performance.mark("the reader's libraries have started");
  install([numpy], pyodide, "/reader");
  unpack(models, pyodide.FS, "/engine"); // They lie beside the code that opens them.
  pyodide.registerJsModule("browser_libraries", libraries);
  withoutCollecting(pyodide, () => helper.prepare_reader(libraries.readTable));
  performance.mark("the reader is imported");
  return () => libraries.lettering.addFonts(models);
}

/** @type {(packs: import("./packs.js").Pack[], pyodide: import("pyodide").PyodideAPI, folder: string) => void} */
function install(packs, pyodide, folder) {
  for (const pack of packs) unpack(pack, pyodide.FS, folder);
  pyodide.pyimport("sys").path.insert(0, folder);
}

/**
 * What is imported lives for good, so Python's garbage collector need never look at it.
 * @template T
 * @param {import("pyodide").PyodideAPI} pyodide
 * @param {() => T} importModules
 */
function withoutCollecting(pyodide, importModules) {
  const collector = pyodide.pyimport("gc");
  collector.disable();
  const result = importModules();
  collector.freeze();
  collector.enable();
  return result;
}

/**
 * @param {Question} question
 * @returns {Promise<Reply>}
 */
async function answer({ route, request, language, wordList, picture }) {
  const { pyodide, helper, compiled } = await engine;
  if (picture) {
    const addFonts = await reader;
    if (route === "hint") await addFonts();
  }
  // It lies in the working folder under its own name, by which the messages about it call it.
  const name = wordList?.name.replaceAll("/", "-");
  if (name && wordList) pyodide.FS.writeFile(name, new Uint8Array(wordList.bytes));
  const reply = helper.answer(route, request, language, name, picture);
  if (name) pyodide.FS.unlink(name);
  picture?.rgb.buffer.transfer?.(0); // Frees it now. The garbage collector would take its time.
  performance.mark(`${route} is answered`);
  const { body: bytes, status: code, media_type: type } = reply;
  const body = new Blob([bytes.toJs()], { type });
  bytes.destroy();
  reply.destroy();
  setTimeout(() => compiled.keep(pyodide.FS));
  return { body, status: Number(code) };
}
