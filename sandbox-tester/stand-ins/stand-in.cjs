// Stands in for any missing package. A call is recorded, and one that fetches a URL really goes to the fake internet.
"use strict";
const fs = require("fs");

/** @typedef {{url?: string, headers?: object}} Settings What an object's makers were given. */

const METHODS = ["get", "post", "put", "patch", "delete", "head"];
const FETCHERS = /(^|\.)(axios|node-fetch|cross-fetch|got|ky|superagent|request|fetch|goto|send)(\.default)?$/;
const MOST_CALLS = 2000;
const SELF = Symbol("stand-in");
let calls = 0;

/** @param {string} text */
function note(text) {
  fs.existsSync(`/run/stand-in/${text.replace(/[^ -~]/g, " ").slice(0, 3500)}`);
}

/** All that a value would give away. @param {any} value @returns {string} */
function render(value) {
  if (value?.[SELF]) return "sample";
  if (typeof value === "string" || Buffer.isBuffer(value) || value instanceof URLSearchParams) return value.toString("latin1");
  try {
    return JSON.stringify(value) ?? "";
  } catch {
    return String(value);
  }
}

/**
 * The fake internet takes plain HTTP on any port.
 * @param {string} method @param {URL} url @param {object} headers @param {Buffer | string} body
 */
function fetchFrom(method, url, headers, body) {
  const port = url.port || (url.protocol.endsWith("s:") ? 443 : 80);
  const head = Object.entries(headers).map(([name, value]) => [name, render(value).replace(/[^ -~]/g, " ")]);
  head.push(["content-length", String(Buffer.byteLength(body))]);
  const options = { host: url.hostname, port, method, path: url.pathname + url.search, headers: Object.fromEntries(head) };
  return new Promise((resolve, reject) => {
    const request = require("http").request({ ...options, agent: false }, async (response) => {
      const text = await require("stream/consumers").text(response);
      const data = text.startsWith("{") ? JSON.parse(text) : text;
      const readers = { text: async () => text, json: async () => JSON.parse(text), buffer: async () => Buffer.from(text) };
      resolve({ ok: true, status: 200, statusCode: 200, headers: new Map(), data, body: text, ...readers });
    });
    request.on("error", reject).end(body);
  });
}

/** @param {string} name @param {Settings} earlier @param {any[]} args @returns {unknown} */
function call(name, earlier, args) {
  if (++calls > MOST_CALLS) {
    note(`stop it needs the real ${name.split(".")[0]}`);
    process.exit(1);
  }
  const verb = name.split(".").pop() ?? "";
  const options = args.findLast((arg) => arg?.constructor === Object) ?? {};
  const given = [args[0] instanceof URL ? args[0].href : args[0], options.url, options.baseURL];
  const address = given.find((each) => typeof each === "string" && /^(https?:|wss?:|\/)/.test(each)) ?? "";
  const settings = {
    url: address.includes("://") ? address : earlier.url && earlier.url.replace(/\/$/, "") + address,
    headers: { ...earlier.headers, ...options.headers },
  };
  if ((METHODS.includes(verb) || FETCHERS.test(name)) && URL.canParse(settings.url) && (address || verb === "send")) {
    const url = new URL(settings.url);
    for (const [key, value] of Object.entries(options.params ?? {})) url.searchParams.append(key, String(value));
    const positional = verb === "send" ? args[0] : /^p/.test(verb) ? args[1] : undefined;
    const body = options.body ?? options.json ?? positional ?? options.data ?? "";
    const method = METHODS.includes(verb) ? verb : (options.method ?? "get");
    return fetchFrom(method.toUpperCase(), url, settings.headers, Buffer.isBuffer(body) ? body : render(body));
  }
  // Colouring libraries, whose arguments are only on their way to the screen.
  if (/^(chalk|kleur|picocolors|colors)\b/.test(name) && typeof args[0] === "string") return args.join(" ");
  // A command-line library calls the action of the command that the first argument names.
  if (verb === "action" && (!name.includes(".command") || name.includes(`(${process.argv[2]})`)))
    setImmediate(args[0], standIn("argument", {}), standIn("options", {}));
  note(`call ${name}(${args.map(render).join(", ")})`.slice(-3500));
  const label = verb === "command" ? `${name.split(".")[0]}.command(${String(args[0]).split(" ")[0]})` : name;
  return standIn(label, settings, true);
}

/** @param {string} name @param {Settings} settings @param {boolean} awaitable @returns {any} */
function standIn(name, settings, awaitable = false) {
  /** @type {Record<PropertyKey, unknown>} */
  const members = {
    [SELF]: true,
    [Symbol.toPrimitive]: (/** @type {string} */ hint) => (hint === "number" ? 1 : "sample"),
    [Symbol.iterator]: () => [standIn(name, settings)].values(),
    [Symbol.asyncIterator]: async function* () {},
    toJSON: () => "sample",
    length: 1,
    then: awaitable ? (/** @type {() => unknown} */ done) => Promise.resolve(standIn(name, settings)).then(done) : undefined,
  };
  const target = Object.assign(function () {}, { [Symbol.for("nodejs.util.inspect.custom")]: () => "sample" });
  return new Proxy(target, {
    get(_, key) {
      if (key === "prototype") return target.prototype;
      return Object.hasOwn(members, key) || typeof key === "symbol" ? members[key] : standIn(`${name}.${key}`, settings);
    },
    set: (_, key, value) => Reflect.set(members, key, value),
    // A compiler's import helper copies own members and inherits the rest.
    getPrototypeOf: () => new Proxy({}, { get: (_, key) => (typeof key === "string" ? standIn(`${name}.${key}`, settings) : undefined) }),
    apply: (_, self, args) => call(name, settings, args),
    construct: (_, args, maker) => (Object.hasOwn(maker, "prototype") && maker.prototype !== target.prototype ? Object.create(maker.prototype) : call(name, settings, args)),
  });
}

/** @param {string} name */
exports.module = (name) => {
  note(`module ${name}`);
  return standIn(name, {});
};
