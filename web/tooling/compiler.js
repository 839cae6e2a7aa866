// Runs compiler.py in Pyodide: `node compiler.js <job> <given> <out> <bytecode cache>`.

import { existsSync, readFileSync } from "node:fs";
import path from "node:path";
import { loadPyodide } from "pyodide";

const [job, given, out, bytecode] = process.argv.slice(2);
const library = path.join(given, "whole.zip");

try {
  const pyodide = await loadPyodide({
    stdLibURL: existsSync(library) ? library : undefined,
    // The columns that a traceback underlines are a fifth of compressed bytecode.
    env: { PYTHONHASHSEED: "0", PYTHONNODEBUGRANGES: "1" },
  });
  for (const [name, folder] of Object.entries({ given, out, bytecode })) {
    pyodide.mountNodeFS(`/${name}`, folder);
  }
  pyodide.runPython(readFileSync(new URL("compiler.py", import.meta.url), "utf8"));
  await pyodide.globals.get(`pack_${job}`)();
} catch (error) {
  // Node's own report would quote a line of Pyodide that is a megabyte long.
  console.error(String(error));
  process.exitCode = 1;
}
