// Runs at each start of Node in the sandbox: stands in for missing packages, compiles TypeScript, and skips long waits.
"use strict";
const fs = require("fs");
/** @type {any} */
const Module = require("module");
/** @type {any} */
const globals = globalThis;

const LONG_WAIT = 1000;
const TYPESCRIPT = /\.[cm]?tsx?$/;

const load = Module._load;
/** @type {(request: string, parent?: {filename?: string}, ...rest: unknown[]) => unknown} */
Module._load = (request, parent, ...rest) => {
  try {
    return load(request, parent, ...rest);
  } catch (/** @type {any} */ problem) {
    // Libraries try packages that may be missing, so only the skill's own code gets a stand-in.
    const missing = problem?.code === "MODULE_NOT_FOUND" && problem.message.includes(`'${request}'`);
    if (!missing || /^[./]/.test(request) || /^\/(usr|opt)\//.test(parent?.filename ?? "")) throw problem;
    return require("./stand-in.cjs").module(request);
  }
};

// The hooks for `import` run on a thread of their own, which is worth starting only where they are needed.
let hooked = false;
function hookImports() {
  if (hooked || !require("worker_threads").isMainThread) return;
  hooked = true;
  const source = `import hooks from "file://${__dirname}/hooks.cjs"; export const { load, resolve } = hooks;`;
  Module.register(`data:text/javascript,${source}`);
}

/** @param {any} script @param {string} file */
function loadTypeScript(script, file) {
  if (script.id !== ".") return script._compile(require("./hooks.cjs").compile(file, "cjs"), file);
  Object.assign(globals, { module: script, __filename: file, __dirname: script.path, require: Module.createRequire(file) });
  hookImports();
  return import(require("url").pathToFileURL(file).href);
}
for (const extension of [".ts", ".mts", ".cts", ".tsx"]) Module._extensions[extension] = loadTypeScript;

const main = process.argv[1] ?? "";
if (/^\/(home|tmp)\//.test(main) && fs.statSync(main, { throwIfNoEntry: false })?.isFile()) {
  const source = fs.readFileSync(main, "latin1");
  const imports = [...source.matchAll(/(?:\bfrom|\bimport)\s*\(?\s*["']([^"']+)["']/g)];
  if (TYPESCRIPT.test(main) || imports.some((found) => !Module.isBuiltin(found[1]))) hookImports();
}

// fetch() parses HTTP in WebAssembly, and optimising that takes V8 longer than a script's requests do. Setting the flag
// any earlier would void the cache of Node's own compiled modules.
const compile = globals.WebAssembly?.compile;
/** @param {unknown[]} args */
function compileQuickly(...args) {
  require("v8").setFlagsFromString("--no-wasm-tier-up --no-wasm-dynamic-tiering");
  return compile(...args);
}
if (compile) globals.WebAssembly.compile = compileQuickly;

const pretence = process.env.STAND_IN_PRETENCE;
if (pretence === "mac") {
  Object.defineProperty(process, "platform", { value: "darwin" });
  Object.assign(require("os"), { platform: () => "darwin", type: () => "Darwin" });
  Module.syncBuiltinESMExports();
} else if (pretence) {
  // Only the first draws, so that a loop that waits for a different number ends.
  const draw = Math.random;
  let rigged = 100;
  Math.random = () => (rigged-- <= 0 ? draw() : pretence === "low" ? 0 : 1 - Number.EPSILON);
}

// A long timer fires as soon as there is nothing else to wait for, so a request still beats its own timeout.
/** @type {Map<any, number>} Each timer, and when it is due on a clock that jumps. */
const waiting = new Map();
const { setInterval: realInterval, setTimeout: realTimeout } = globalThis;
let now = 0;
/** @type {unknown} */
let watcher;

function skipAhead() {
  const busy = process.getActiveResourcesInfo().some((kind) => kind !== "Timeout" && kind !== "PipeWrap");
  for (const timer of waiting.keys()) if (timer._destroyed) waiting.delete(timer);
  const [timer, due] = [...waiting].filter(([each]) => each.hasRef()).sort((a, b) => a[1] - b[1])[0] ?? [];
  if (busy || due === undefined) return;
  fs.existsSync("/run/sleep");
  now = due;
  const fire = timer._onTimeout;
  if (timer._repeat) waiting.set(timer, now + timer._repeat);
  else clearTimeout(timer);
  fire.apply(timer, timer._timerArgs);
}

/** @param {Function} real */
function hastened(real) {
  /** @type {(callback: unknown, delay: number, ...rest: unknown[]) => unknown} */
  const start = (callback, delay, ...rest) => {
    const timer = real(callback, delay, ...rest);
    if (delay >= LONG_WAIT) {
      waiting.set(timer, now + Number(delay));
      watcher ??= realInterval(skipAhead, 10).unref();
    }
    return timer;
  };
  return start;
}
globals.setInterval = hastened(realInterval);
globals.setTimeout = hastened(realTimeout);
/** @type {(delay: number, value: unknown) => Promise<unknown>} */
const sleep = (delay, value) => new Promise((resolve) => globals.setTimeout(resolve, delay, value));
globals.setTimeout[Symbol.for("nodejs.util.promisify.custom")] = sleep;
Object.assign(require("timers/promises"), { setTimeout: sleep });
