// How a snapshot is stored, in 32-bit words:
//
//   the memory's length in bytes; then each block that is not all zeros, after its offset;
//   then a checksum of two words.
//
// Most of the memory is zeros. The checksum is there because Pyodide checks only a snapshot's
// header, and damaged memory could give wrong dice in silence.

const BLOCK = 1024;
const CHECKSUM = 2;

/**
 * Fletcher's two sums, several times quicker than SHA-256.
 * @param {Int32Array} words
 */
function checksum(words) {
  let sum = 1;
  let sumOfSums = 0;
  for (let index = 0; index < words.length - CHECKSUM; index++) {
    sum = (sum + words[index]) | 0;
    sumOfSums = (sumOfSums + sum) | 0;
  }
  return [sum, sumOfSums];
}

/** @param {Uint8Array} snapshot */
export function encode(snapshot) {
  const memory = new Int32Array(snapshot.buffer, snapshot.byteOffset, snapshot.length / 4);
  const offsets = [];
  for (let offset = 0; offset < memory.length; offset += BLOCK) {
    if (memory.subarray(offset, offset + BLOCK).some(Boolean)) offsets.push(offset);
  }
  const words = new Int32Array(1 + offsets.length * (1 + BLOCK) + CHECKSUM);
  words[0] = snapshot.length;
  for (const [index, offset] of offsets.entries()) {
    const at = 1 + index * (1 + BLOCK);
    words[at] = offset;
    words.set(memory.subarray(offset, offset + BLOCK), at + 1);
  }
  words.set(checksum(words), words.length - CHECKSUM);
  return words.buffer;
}

/** @param {ArrayBuffer} stored */
export function decode(stored) {
  const words = new Int32Array(stored);
  if (checksum(words).join() !== words.subarray(-CHECKSUM).join()) {
    throw new Error("The snapshot is damaged.");
  }
  const memory = new Int32Array(words[0] / 4 + BLOCK);
  for (let at = 1; at < words.length - CHECKSUM; at += 1 + BLOCK) {
    memory.set(words.subarray(at + 1, at + 1 + BLOCK), words[at]);
  }
  return new Uint8Array(memory.buffer, 0, words[0]);
}
