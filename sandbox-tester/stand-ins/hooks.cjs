// Node's hooks for `import`: TypeScript through esbuild, and a stand-in for each missing package.
"use strict";
const fs = require("fs");
const { fileURLToPath } = require("url");

/** @param {string} file @param {"cjs" | "esm"} format @returns {string} */
function compile(file, format) {
  const args = [`--loader=${file.endsWith("x") ? "tsx" : "ts"}`, `--sourcefile=${file}`, `--format=${format}`, "--target=node18"];
  const options = { input: fs.readFileSync(file), maxBuffer: 1 << 26 };
  return require("child_process").execFileSync(`${__dirname}/esbuild`, [...args, "--log-level=error"], options).toString();
}

/**
 * A module must list its exports, so the stand-in has every name that stands between braces of an import or export.
 * @param {string} name @param {string} importer @returns {string}
 */
function standInSource(name, importer) {
  const clauses = fs.readFileSync(fileURLToPath(importer), "utf8").match(/\{[\w\s,$]*\}(?=\s*(from|=\s*await))/g) ?? [];
  const names = [...new Set(clauses.join(" ").match(/[A-Za-z_$][\w$]*/g))].filter((each) => each !== "default");
  return [
    `import standIn from "file://${__dirname}/stand-in.cjs";`,
    `const all = standIn.module(${JSON.stringify(name)}); export default all;`,
    ...names.map((each, i) => `const n${i} = all.${each}; export { n${i} as ${each} };`),
  ].join("\n");
}

/** @type {(name: string, context: {parentURL?: string}, next: Function) => Promise<unknown>} */
const resolve = async (name, context, next) => {
  const importer = context.parentURL ?? "";
  const stem = name.replace(/\.js$/, "");
  const spellings = name.startsWith(".") ? [name, `${stem}.ts`, `${stem}.js`, `${stem}/index.ts`] : [name];
  let failure;
  for (const spelling of /^(npm|jsr|bun|https):/.test(name) ? [] : spellings) {
    try {
      return await next(spelling, context);
    } catch (problem) {
      failure ??= problem;
    }
  }
  if (/^[./]/.test(name) || !/^file:\/\/\/(home|tmp)\//.test(importer)) throw failure;
  return { url: `data:text/javascript,${encodeURIComponent(standInSource(name, importer))}`, shortCircuit: true };
};

/** @type {(url: string, context: unknown, next: Function) => unknown} */
const load = (url, context, next) =>
  /^file:.*\.[cm]?tsx?$/.test(url)
    ? { format: "module", source: compile(fileURLToPath(url), "esm"), shortCircuit: true }
    : next(url, context);

module.exports = { compile, load, resolve };
