// Stands in for any missing package. A call is recorded, and one that fetches a URL really goes to the fake internet.
"use strict";
const fs = require("fs");

/**
 * What an object's makers were given.
 * @typedef {{url?: string, key?: unknown, headers?: object, command?: string, operands?: number, defaults?: object}} Settings
 */

const METHODS = ["get", "post", "put", "patch", "delete", "head"];
const FETCHERS = /(^|\.)(axios|node-fetch|cross-fetch|got|ky|superagent|request|fetch|goto|send)(\.default)?$/;
/** The clients of model providers, which name no URL. @type {Record<string, [string, string]>} */
const PROVIDERS = {
  openai: ["https://api.openai.com/v1/", "OPENAI_API_KEY"],
  "@anthropic-ai/sdk": ["https://api.anthropic.com/v1/", "ANTHROPIC_API_KEY"],
};
const OPENINGS = ["open", "connect", "ready"];
const MOST_CALLS = 2000;
const SAMPLE_FILE = "/home/user/project/sample.txt";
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
 * @param {string} method @param {URL} url @param {object} headers @param {Buffer | string} body @returns {Promise<any>}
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

/** @param {string} flag */
function camelCase(flag) {
  return flag.replace(/-(\w)/g, (_, letter) => letter.toUpperCase());
}

/**
 * As much of a command-line library as gets an action its arguments.
 * @param {string} verb @param {Settings} earlier @param {any[]} args @returns {Settings}
 */
function declare(verb, earlier, args) {
  const text = typeof args[0] === "string" ? args[0] : "";
  const operands = text.match(/[<[]/g)?.length ?? 0;
  if (verb === "command" && !process.argv[2]) note(`takes ${text.replace(/\.\.\./g, "")}`);
  if (verb === "command") return { command: text.split(" ")[0], operands };
  if (verb.startsWith("argument")) return { operands: (earlier.operands ?? 0) + Math.max(operands, 1) };
  const words = process.argv.slice(earlier.command ? 3 : 2);
  if (/^(required)?option$/i.test(verb)) {
    const at = words.findIndex((word) => text.split(/[ ,|]+/).includes(word));
    const value = at < 0 ? (args.slice(2).at(-1) ?? (verb === "requiredOption" ? SAMPLE_FILE : undefined)) : operands ? words[at + 1] : true;
    return { defaults: { ...earlier.defaults, [camelCase(text.match(/--([\w-]+)/)?.[1] ?? "")]: value } };
  }
  if (verb === "action" && earlier.command && !process.argv[2]) process.exitCode = 1;
  if (verb === "action" && (!earlier.command || earlier.command === process.argv[2])) {
    const given = words.filter((word, i) => !word.startsWith("-") && !words[i - 1]?.startsWith("-"));
    setImmediate(args[0], ...Array.from({ length: earlier.operands ?? 0 }, (_, i) => given[i] ?? "."), earlier.defaults ?? {});
  }
  return {};
}

/** The options that yargs was told of. @type {Record<string, any>} */
const yargsOptions = {};

/** The command line as yargs gives it. @param {string[]} operands The names of the words that are no options. */
function yargsValues(operands = []) {
  /** @type {Record<string, any>} */
  const values = { _: [] };
  const words = process.argv.slice(2);
  for (let word; (word = words.shift()) !== undefined; ) {
    const [, flag, attached] = word.match(/^--?([a-z][\w-]*)(?:=(.*))?$/is) ?? [];
    const name = Object.keys(yargsOptions).find((each) => [yargsOptions[each]?.alias].flat().includes(flag ?? "")) ?? flag;
    const stands = yargsOptions[name]?.type === "boolean" || (words[0] ?? "-").startsWith("-");
    if (flag) values[name] = attached ?? (stands || words.shift());
    else values._.push(word);
  }
  operands.forEach((name, i) => (values[name] ??= values._[i]));
  for (const [name, option] of Object.entries(yargsOptions)) values[name] ??= option?.default ?? (option?.demandOption ? "sample" : undefined);
  for (const name of Object.keys(values)) values[camelCase(name)] = values[name];
  return values;
}

/** @param {string} verb @param {any[]} args */
function declareToYargs(verb, args) {
  if (/^(options?|positional)$/.test(verb)) Object.assign(yargsOptions, typeof args[0] === "string" ? { [args[0]]: args[1] } : args[0]);
  if (verb !== "command") return;
  const { command, builder, handler } = args[0]?.handler ? args[0] : { command: args[0], builder: args[2], handler: args[3] };
  const forms = [command].flat().map((form) => String(form).match(/[\w$*:-]+/g) ?? [""]);
  const isNamed = forms.some((form) => form[0] === yargsValues()._[0]);
  if (!isNamed && !forms.some((form) => ["$0", "*"].includes(form[0]))) return;
  if (typeof builder === "function") builder(standIn("yargs", {}));
  else Object.assign(yargsOptions, builder);
  if (typeof handler === "function") setImmediate(() => handler(yargsValues(isNamed ? ["$command", ...forms[0].slice(1)] : forms[0].slice(1))));
}

/** @param {string} name @param {Settings} earlier @param {any[]} args @returns {unknown} */
function call(name, earlier, args) {
  if (++calls > MOST_CALLS) {
    note(`stop it needs the real ${name.split(".")[0]}`);
    process.exit(1);
  }
  const verb = name.split(".").pop() ?? "";
  const options = args.findLast((arg) => arg?.constructor === Object) ?? {};
  const given = [args[0] instanceof URL ? args[0].href : args[0], options.url, options.baseURL, options.endpoint];
  const address = given.find((each) => typeof each === "string" && /^(https?:|wss?:|\/)/.test(each)) ?? "";
  const settings = {
    ...earlier,
    ...(name.startsWith("commander") ? declare(verb, earlier, args) : {}),
    url: address.includes("://") ? address : earlier.url && earlier.url.replace(/\/$/, "") + address,
    headers: { ...earlier.headers, ...options.headers },
    key: options.apiKey ?? options.authToken ?? earlier.key,
  };
  if (name.startsWith("yargs")) declareToYargs(verb, args);
  if (/^yargs.*\.parse(Sync|Async)?$/.test(name)) return verb === "parseAsync" ? Promise.resolve(yargsValues()) : yargsValues();
  // A client does its work once it is told that it has its connection.
  if (/^(on|once|addEventListener)$/.test(verb) && OPENINGS.includes(args[0]) && typeof args[1] === "function") {
    const client = standIn(name.slice(0, -verb.length - 1), settings);
    setImmediate(() => args[1].call(client, client));
  }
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
  const [provider, key] = PROVIDERS[name.split(".")[0]] ?? [];
  if (provider && key && verb === "create") {
    const url = new URL(settings.url || provider + name.split(".").slice(-2, -1));
    // The real client reads its variable only if it was given no key.
    const authorization = settings.key ?? process.env[(name.includes("Azure") ? "AZURE_" : "") + key];
    return fetchFrom("POST", url, { authorization }, render(options)).then((response) => response.data);
  }
  note(`call ${name}(${args.map(render).join(", ")})`);
  return standIn(name, settings, true);
}

/** @param {string} name @param {Settings} settings @param {boolean} awaitable @returns {any} */
function standIn(name, settings, awaitable = false) {
  /** @type {Record<PropertyKey, unknown>} */
  const members = {
    [SELF]: true,
    [Symbol.toPrimitive]: (/** @type {string} */ hint) => (hint === "number" ? 1 : "sample"),
    [Symbol.iterator]: () => [0, 1, 2].map(() => standIn(name, settings)).values(),
    [Symbol.asyncIterator]: async function* () {},
    toJSON: () => "sample",
    length: 1,
    then: awaitable ? (/** @type {() => unknown} */ done) => Promise.resolve(standIn(name, settings)).then(done) : undefined,
  };
  const target = Object.assign(function () {}, { [Symbol.for("nodejs.util.inspect.custom")]: () => "sample" });
  return new Proxy(target, {
    get(_, key) {
      if (key === "prototype") return target.prototype;
      if (key === "argv" && name.startsWith("yargs")) return yargsValues();
      return Object.hasOwn(members, key) || typeof key === "symbol" ? members[key] : standIn(`${name}.${key}`, settings);
    },
    set(_, key, value, self) {
      if (key === "onopen" && typeof value === "function") setImmediate(() => value.call(self, self));
      return Reflect.set(members, key, value);
    },
    // A compiler's import helper copies own members and inherits the rest.
    getPrototypeOf: () => new Proxy({}, { get: (_, key) => (typeof key === "string" ? standIn(`${name}.${key}`, settings) : undefined) }),
    apply: (_, self, args) => call(name, settings, args),
    construct: (_, args, maker) => (Object.hasOwn(maker, "prototype") && maker.prototype !== target.prototype ? Object.create(maker.prototype) : call(name, settings, args)),
  });
}

// What a stand-in gave may be used as a file's name or content.
for (const name of /** @type {const} */ (["readFileSync", "statSync", "writeFileSync"])) {
  const real = /** @type {Function} */ (fs[name]);
  /** @type {(path: any, data: any, ...rest: unknown[]) => unknown} */
  const lenient = (path, data, ...rest) => real(path?.[SELF] ? SAMPLE_FILE : path, data?.[SELF] ? "sample" : data, ...rest);
  Object.assign(fs, { [name]: lenient });
}
require("module").syncBuiltinESMExports();

/** @param {string} name */
exports.module = (name) => {
  note(`module ${name}`);
  return standIn(name, {});
};
