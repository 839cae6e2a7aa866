// The way to try again after one of the page's own files failed.

/** A plain reload would reuse a script that was cut short and then cached. */
export function reloadAfresh() {
  const asked = performance.getEntriesByType("resource").map((entry) => entry.name);
  const own = asked.filter((url) => /\/app\/[^/]+$/.test(url));
  const fetched = own.map((url) => fetch(url, { cache: "reload" }).then((reply) => reply.blob()));
  Promise.all(fetched.map((file) => file.catch(() => {}))).then(() => location.reload());
}
