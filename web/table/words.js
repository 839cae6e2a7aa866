/** Small pieces of English that the screens about saved things share. */

/** @type {(word: string) => string} */
export const capitalised = (word) => word.charAt(0).toUpperCase() + word.slice(1);

/** @type {(rating: number) => string} */
export const signed = (rating) => String(rating).replace("-", "−");

/** @type {(count: number, one: string) => string} */
export const counted = (count, one) =>
  `${count.toLocaleString("en")} ${one}${count === 1 ? "" : "s"}`;

/** Today's date as year-month-day, for the name of a file. */
export const today = () => new Date().toLocaleDateString("sv");
