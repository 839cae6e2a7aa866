// Waiting for a time, or for work that may take too long.

/** @type {(milliseconds: number) => Promise<void>} */
export const pause = (milliseconds) => new Promise((resolve) => setTimeout(resolve, milliseconds));

/** @type {(milliseconds: number, work: Promise<unknown>) => Promise<unknown>} The work goes on. */
export const within = (milliseconds, work) => Promise.race([work, pause(milliseconds)]);
