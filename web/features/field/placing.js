/** Where things stand in the scene, in units of which the scene is 600 high. */

/** @param {{ x: number, y: number, size?: number }} thing */
export const placeOf = ({ x, y, size = 100 }) => ({
  x,
  y: 385 + y * 1.85,
  scale: (0.7 + y * 0.0036) * (0.5 + size / 200),
});

/** Style text that hands numbers to the style sheet. @param {Record<string, number>} numbers */
export const variables = (numbers) =>
  Object.entries(numbers)
    .map(([name, number]) => `--${name}:${Math.round(number * 1000) / 1000}`)
    .join(";");
