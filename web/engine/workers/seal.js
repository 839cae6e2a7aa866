// Pyodide checks only a snapshot's header, and damaged memory could give wrong dice in silence.
// So a snapshot is stored with a checksum after it.

const SEAL_BYTES = 8;

/**
 * Fletcher's two sums over whole words: a few milliseconds, where SHA-256 takes tens.
 * @param {Int32Array} words
 */
function checksum(words) {
  let sum = 1;
  let sumOfSums = 0;
  for (let index = 0; index < words.length; index++) {
    sum = (sum + words[index]) | 0;
    sumOfSums = (sumOfSums + sum) | 0;
  }
  return [sum, sumOfSums];
}

/** @param {Uint8Array} memory */
export function seal(memory) {
  const sealed = new ArrayBuffer(memory.length + SEAL_BYTES);
  new Uint8Array(sealed).set(memory);
  const words = new Int32Array(sealed);
  words.set(checksum(words.subarray(0, -2)), words.length - 2);
  return sealed;
}

/** @param {ArrayBuffer} sealed */
export function unseal(sealed) {
  const words = new Int32Array(sealed);
  const [sum, sumOfSums] = checksum(words.subarray(0, -2));
  if (sum !== words.at(-2) || sumOfSums !== words.at(-1)) {
    throw new Error("The snapshot is damaged.");
  }
  return new Uint8Array(sealed, 0, sealed.byteLength - SEAL_BYTES);
}
