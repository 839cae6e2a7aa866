// Small pieces of English that screens share.

/** @type {(text: string) => string} */
export const capitalised = (text) => text.charAt(0).toUpperCase() + text.slice(1);

/** @type {(number: number | string) => string} With a real minus sign. */
export const signed = (number) => String(number).replace("-", "−");

/** @type {(count: number, one: string) => string} */
export const counted = (count, one) =>
  `${count.toLocaleString("en")} ${one}${count === 1 ? "" : "s"}`;

/** Today's date as year-month-day, for the name of a file. */
export const today = () => new Date().toLocaleDateString("sv");

/**
 * Who rolls and what for, such as "Mira, Climb". Either may be absent.
 * @param {{ who?: string | null, label?: string | null }} named
 */
export const headingOf = ({ who, label }) => [who, label].filter(Boolean).join(", ");
