// Runs esbuild: `node bundle.js <page | pyodide | offline> <folder> [release file]`.

import { readFileSync } from "node:fs";
import path from "node:path";
import { fileURLToPath } from "node:url";
import { build } from "esbuild";

const WEB = fileURLToPath(new URL("..", import.meta.url));
const BROWSERS = ["chrome112", "firefox114", "safari16.4"];
const [job, folder, releaseFile] = process.argv.slice(2);

const SHARED = /** @type {const} */ ({
  absWorkingDir: WEB,
  bundle: true,
  minify: true,
  format: "esm",
  charset: "utf8",
  legalComments: "none",
  logLevel: "warning",
  // Older than Pyodide needs, so that an old browser gets as far as being told so.
  target: "es2022",
});

const HASHED = /** @type {const} */ ({
  ...SHARED,
  outdir: path.join(folder, "app"),
  entryNames: "[name]-[hash]",
  chunkNames: "[name]-[hash]",
  metafile: true,
});

/**
 * A style sheet imported from a script becomes its minified text.
 * @type {import("esbuild").Plugin}
 */
const sheetsAsText = {
  name: "sheets as text",
  setup(bundler) {
    bundler.onLoad({ filter: /\.css$/ }, async (file) => {
      const sheet = await build({
        ...SHARED,
        entryPoints: [file.path],
        target: BROWSERS,
        loader: { ".svg": "dataurl" },
        write: false,
      });
      return { contents: sheet.outputFiles[0].text, loader: "text" };
    });
  },
};

/**
 * A script imported as "./name.js?worker" becomes its bundled text, to start from a blob.
 * @type {import("esbuild").Plugin}
 */
const workersAsText = {
  name: "workers as text",
  setup(bundler) {
    bundler.onLoad({ filter: /\.js$/ }, async (file) => {
      if (file.suffix !== "?worker") return;
      const script = await build({ ...SHARED, entryPoints: [file.path], write: false });
      return { contents: script.outputFiles[0].text, loader: "text" };
    });
  },
};

/** @param {string} output */
const inSite = (output) => `app/${path.basename(output)}`;

/**
 * An entry point's output, then every chunk that it imports at once.
 * @param {{ metafile: import("esbuild").Metafile }} result
 * @param {string} entry
 */
function outputsOf({ metafile: { outputs } }, entry) {
  const found = new Set(Object.keys(outputs).filter((name) => outputs[name].entryPoint === entry));
  for (const name of found) {
    for (const chunk of outputs[name].imports) {
      if (chunk.kind === "import-statement") found.add(chunk.path);
    }
  }
  return [...found].map(inSite);
}

async function page() {
  const [scripts, styles, worker, check] = await Promise.all([
    build({
      ...HASHED,
      // The engine is an entry too, so that tests and the benchmark can reach the page's own.
      entryPoints: ["main.js", "engine/engine.js"],
      splitting: true,
      loader: { ".md": "text", ".woff2": "file" },
      plugins: [sheetsAsText, workersAsText],
    }),
    build({
      ...HASHED,
      entryPoints: { styles: "ui/styles/index.css" },
      target: BROWSERS,
      loader: { ".svg": "dataurl", ".png": "file", ".woff2": "file" },
    }),
    build({ ...HASHED, entryPoints: { worker: "engine/workers/python.js" }, format: "iife" }),
    build({
      ...SHARED,
      entryPoints: ["engine/script-check.js"],
      format: "iife",
      target: "es2015",
      write: false,
    }),
  ]);
  const [main, ...imports] = outputsOf(scripts, "main.js");
  const bundle = {
    main,
    imports,
    script_check: check.outputFiles[0].text.trim(),
    engine: outputsOf(scripts, "engine/engine.js")[0],
    styles: outputsOf(styles, "ui/styles/index.css")[0],
    worker: outputsOf(worker, "engine/workers/python.js")[0],
  };
  console.log(JSON.stringify(bundle));
}

/** In each of Pyodide's scripts, the start of the function that uses wasm-gc. Each has a fallback. */
const USES_WASM_GC = {
  "pyodide.asm.mjs": /function getPyEMTrampolinePtr\(\)\{/,
  "pyodide.mjs": /async function\(\)\{(?=.{0,300}WebAssembly\.compile\()/,
};

/**
 * wasm-gc crashes the tab on some iPhones and iPads. Pyodide checks for them in only one of its two
 * uses, and in a worker that check misses iPads. This lets the page decide for both.
 * @type {import("esbuild").Plugin}
 */
const wasmGcSwitch = {
  name: "wasm-gc switch",
  setup(bundler) {
    for (const [name, use] of Object.entries(USES_WASM_GC)) {
      bundler.onLoad({ filter: new RegExp(`[\\\\/]${name}$`) }, (file) => {
        const source = readFileSync(file.path, "utf8");
        if (!use.test(source)) throw new Error(`${name} has changed how it uses wasm-gc.`);
        return { contents: source.replace(use, "$&if(avoidWasmGc)return 0;") };
      });
    }
  },
};

/** The page joins this to the worker's script, so it is a block that sets one global. */
async function pyodide() {
  const contents = `
    import { loadPyodide } from "pyodide/pyodide.mjs";
    import createPyodideModule from "pyodide/pyodide.asm.mjs";
    globalThis.loadPyodide = (options) => loadPyodide({ ...options, createPyodideModule });`;
  await build({
    ...SHARED,
    stdin: { contents, resolveDir: WEB },
    outfile: path.join(folder, "pyodide.js"),
    external: ["node:*", "ws"],
    plugins: [wasmGcSwitch],
    banner: { js: "/* Pyodide, under the MPL 2.0: see notices.txt. */{" },
    footer: { js: "}" },
    logLevel: "error",
  });
}

async function offline() {
  await build({
    ...SHARED,
    entryPoints: ["engine/workers/service-worker.js"],
    outfile: path.join(folder, "sw.js"),
    format: "iife",
    define: { RELEASE: readFileSync(releaseFile, "utf8") },
  });
}

/** @type {Record<string, () => Promise<void>>} */
const JOBS = { page, pyodide, offline };

await JOBS[job]().catch((error) => {
  // esbuild has printed its own errors already.
  if (!error.errors) console.error(error);
  process.exitCode = 1;
});
