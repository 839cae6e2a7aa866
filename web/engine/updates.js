// Working offline, and moving to a new release.

import { within } from "../core/waiting.js";
import { onStatus } from "./engine.js";
import { Interpreter } from "./interpreter.js";
import { release, site } from "./release.js";
import { keepSnapshot } from "./snapshot.js";

const ASK_MS = 4_000;
const INSTALL_MS = 20_000;
const CHECK_EVERY_MS = 10 * 60_000;

/** @type {Set<() => void>} */
const listeners = new Set();
let updateIsReady = false;
let checkedAt = 0;
/** @type {Promise<void> | undefined} */
let goingOffline;

/** Absent on a plain http:// address, and where the browser blocks storage. */
const serviceWorkers = (() => {
  try {
    return /** @type {ServiceWorkerContainer | undefined} */ (navigator.serviceWorker);
  } catch {}
})();

/** @param {() => void} listener called once, when a new release is a reload away */
export function onUpdate(listener) {
  if (updateIsReady) listener();
  else listeners.add(listener);
}

/** Move this tab to the new release. Its link stays. */
export function applyUpdate() {
  location.reload();
}

/** Whether a newer release is now a reload away. It fetches one if need be, and never rejects. */
export async function checkForUpdate() {
  checkedAt = Date.now();
  if (updateIsReady || !navigator.onLine) return updateIsReady;
  try {
    const asked = { cache: /** @type {const} */ ("no-store"), signal: AbortSignal.timeout(ASK_MS) };
    const { id } = await (await fetch(new URL("release.json", site), asked)).json();
    if (typeof id !== "string" || id === release.id) return updateIsReady;
    const registration = await serviceWorkers?.getRegistration(site);
    if (registration?.scope === site.href) await within(INSTALL_MS, install(registration));
    else announce();
  } catch {
    // With no answer from the site, this release is the newest to be had.
  }
  return updateIsReady;
}

/**
 * Call once the first result is showing: it stores the whole site, then a snapshot of Python.
 * It settles when both are done, and never rejects.
 */
export function goOffline() {
  goingOffline ??= storeSite().catch((error) => console.info("Sixfold is not stored.", error));
  return goingOffline;
}

async function storeSite() {
  document.addEventListener("visibilitychange", () => {
    if (!document.hidden && Date.now() - checkedAt > CHECK_EVERY_MS) checkForUpdate();
  });
  const registration = await register();
  if (!registration) return;
  addEventListener("online", () => register().then(checkForUpdate, () => {}));
  await settled(registration);
  if (await checkForUpdate()) return;
  // Hearing from a tab of its own release, the service worker mends and tidies its caches.
  if (registration.active) await within(ASK_MS, releaseOf(registration.active));
  await keepSnapshot(Interpreter.makeSnapshot);
}

async function register() {
  return serviceWorkers?.register(new URL("sw.js", site), { updateViaCache: "none" });
}

/** @param {ServiceWorkerRegistration} registration */
async function install(registration) {
  await registration.update();
  await settled(registration);
  await compareWith(registration.active);
}

/**
 * Wait until any new service worker has taken over or given up.
 * @param {ServiceWorkerRegistration} registration
 */
async function settled(registration) {
  const coming = registration.installing ?? registration.waiting;
  while (coming && coming.state !== "activated" && coming.state !== "redundant") {
    await new Promise((changed) => coming.addEventListener("statechange", changed, { once: true }));
  }
}

/** @param {ServiceWorker | null} worker */
async function compareWith(worker) {
  if (worker && (await releaseOf(worker)) !== release.id) announce();
}

/** @param {ServiceWorker} worker */
function releaseOf(worker) {
  return new Promise((resolve) => {
    const { port1, port2 } = new MessageChannel();
    port1.onmessage = ({ data }) => resolve(data);
    worker.postMessage(release.id, [port2]);
  });
}

function announce() {
  if (updateIsReady) return;
  updateIsReady = true;
  for (const listener of listeners) listener();
}

serviceWorkers?.addEventListener("controllerchange", () => {
  const { controller } = serviceWorkers;
  if (controller?.scriptURL === new URL("sw.js", site).href) compareWith(controller);
});

// A start can fail because this page's release has just been replaced.
onStatus(({ state }) => {
  if (state === "failed") checkForUpdate();
});
