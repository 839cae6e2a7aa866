/** Set by Pyodide's script, which the page joins to the front of python.js. */
declare const loadPyodide: typeof import("pyodide").loadPyodide;

/** Written into service-worker.js by the build: each file's path, with its integrity hash. */
declare const RELEASE: { id: string; files: Record<string, string> };
