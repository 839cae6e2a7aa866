const ANCHOR = /<a\s[^<>]*?href="([^"]*(?:#|%23|%2523)v\d+[/%][^"]*)"[^<>]*>[^<]*/gi;

/**
 * Take over a paste, and give its text. Forums shorten a link's text or hide it behind words, but
 * the copied HTML still has its address.
 * @param {ClipboardEvent} event
 */
export function pastedText(event) {
  event.preventDefault();
  const plain = event.clipboardData?.getData("text/plain") ?? "";
  const markup = event.clipboardData?.getData("text/html") ?? "";
  const hidden = [...markup.matchAll(ANCHOR)].some(
    ([, address]) => !plain.includes(address.replaceAll("&amp;", "&")),
  );
  if (!hidden) return plain;
  return markup
    .replace(ANCHOR, " $1 ")
    .replace(/<(br|\/p|\/div|\/li)\b[^<>]*>/gi, "\n")
    .replace(/<[^<>]*>/g, "")
    .replace(/&(nbsp|lt|gt|quot);/g, " ")
    .replaceAll("&amp;", "&");
}
