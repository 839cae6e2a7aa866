// Which release this tab is running, as the build wrote it into the page.

/** @type {{ id: string, abi: string, files: Record<string, { path: string, size: number }> }} */
export const release = JSON.parse(document.getElementById("release")?.textContent ?? "");

/** The site's own folder, wherever it is hosted. */
export const site = new URL(".", location.href);
