// The usual way to run a wheel in Pyodide, as a baseline for the start-up rows.

import { loadPyodide } from "./pyodide.mjs";

const { micropip, wheel } = document.body.dataset;
const pyodide = await loadPyodide();
await pyodide.loadPackage(new URL(micropip, location.href).href);
await pyodide
  .pyimport("micropip")
  .install.callKwargs(new URL(wheel, location.href).href, { deps: false });
document.body.textContent = pyodide.pyimport("pyengine").resolve(location.hash).get("summary");
