// Makes one self-contained page: node web/build.js PAGE BUILD_FOLDER OUT.html
// web/PAGE/index.html names what goes into it with comments:
//   <!-- style: FILE -->    a style sheet, with its imports
//   <!-- script: FILE -->   a TypeScript module, with its imports
//   <!-- packed: ID FILE --> a file of the build folder, deflated, for unpack(ID) in packed.ts
//   <!-- text: ID FILE -->   a file of the build folder, as text that is not shown
//   <!-- packedScript: ID FILE --> a TypeScript module, bundled and then deflated likewise
//   <!-- xz: ID FILE -->     a file of the build folder, packed with xz
//   <!-- credits: ID -->     as text, the licences of the npm packages that pages hold
// `import source from "worker:./FILE"` gives a bundled module as text, for a worker to run.
import { execFileSync } from "node:child_process";
import { readFileSync, readdirSync, writeFileSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import { fileURLToPath } from "node:url";
import { deflateSync } from "node:zlib";
import { build } from "esbuild";

/** @type {import("esbuild").Plugin} */
const workers = {
  name: "workers",
  setup(plugin) {
    plugin.onResolve({ filter: /^worker:/ }, ({ path, resolveDir }) => ({
      path: resolve(resolveDir, path.slice("worker:".length)),
      namespace: "worker",
    }));
    plugin.onLoad({ filter: /./, namespace: "worker" }, async ({ path }) => ({
      contents: await bundle(path),
      loader: "text",
    }));
  },
};

/**
 * @param {string} path
 * @param {import("esbuild").BuildOptions} [options]
 * @returns {Promise<string>}
 */
export async function bundle(path, options) {
  const { outputFiles } = await build({
    entryPoints: [path],
    bundle: true,
    minify: true,
    format: "iife",
    target: ["chrome95", "firefox113", "safari16.4"],
    loader: { ".svg": "dataurl", ".png": "dataurl", ".woff2": "dataurl" },
    plugins: [workers],
    ...options,
    write: false,
  });
  return outputFiles.map((file) => file.text.trim()).join("");
}

/**
 * @param {string} id
 * @param {string} text
 */
function hiddenText(id, text) {
  return `<script type="text/plain" id="${id}">\n${text.replace(/<(?=!--|\/?script)/gi, "< ")}</script>`;
}

/**
 * @param {string} id
 * @param {Buffer} bytes
 */
function hiddenBytes(id, bytes) {
  return `<script type="application/octet-stream" id="${id}">${bytes.toString("base64")}</script>`;
}

/** @param {string | Buffer} content */
const deflate = (content) => deflateSync(content, { level: 9 });
/** @param {Buffer} input */
const xz = (input) =>
  execFileSync("xz", ["--check=crc32", "--threads=1"], { input, maxBuffer: Infinity });

/** The packages that are not only for development are those that a page may hold. */
function packageLicences() {
  const web = dirname(fileURLToPath(import.meta.url));
  const { packages } = JSON.parse(readFileSync(join(web, "package-lock.json"), "utf8"));
  const held = Object.keys(packages).filter((path) => path && !packages[path].dev);
  const licences = held.map((path) => {
    const file = readdirSync(join(web, path)).find((name) => /^licen[cs]e/i.test(name));
    const text = file ? readFileSync(join(web, path, file), "utf8") : packages[path].license;
    return `${path.replace(/.*node_modules\//, "")}\n\n${text}`;
  });
  return licences.join("\n\n");
}

/**
 * @param {string} source the page's folder
 * @param {string} built the build folder
 */
async function makePage(source, built) {
  /** @type {Record<string, (...words: string[]) => Promise<string> | string>} */
  const makers = {
    style: async (file) => `<style>${await bundle(join(source, file))}</style>`,
    script: async (file) => `<script>${await bundle(join(source, file))}</script>`,
    text: (id, file) => hiddenText(id, readFileSync(join(built, file), "utf8")),
    credits: (id) => hiddenText(id, packageLicences()),
    packed: (id, file) => hiddenBytes(id, deflate(readFileSync(join(built, file)))),
    xz: (id, file) => hiddenBytes(id, xz(readFileSync(join(built, file)))),
    packedScript: async (id, file) => hiddenBytes(id, deflate(await bundle(join(source, file)))),
  };
  const parts = readFileSync(join(source, "index.html"), "utf8").split(/(<!-- \w+: .*? -->)/);
  const made = parts.map((part) => {
    const [, kind = "", words = ""] = /^<!-- (\w+): (.*) -->$/.exec(part) ?? [];
    return makers[kind]?.(...words.split(" ")) ?? part;
  });
  return (await Promise.all(made)).join("");
}

const script = fileURLToPath(import.meta.url);
if (process.argv[1] === script) {
  const [page, built, out] = process.argv.slice(2);
  if (!page || !built || !out) throw new Error("usage: build.js PAGE BUILD_FOLDER OUT.html");
  writeFileSync(out, await makePage(join(dirname(script), page), built));
}
