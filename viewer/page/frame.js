// Reads the frames that viewer/src/frame.rs writes.

/**
 * @typedef {{kind: number, owner: number | null, marks: number, width: number, height: number, label: number}} Look
 * @typedef {ReturnType<typeof readFrame>} Frame
 */

export const Mark = {
  flying: 1,
  faint: 2,
  glowing: 4,
  selected: 8,
  remembered: 16,
  differing: 32,
  building: 64,
};
export const SparkKind = { hit: 0, heal: 1, death: 2, cue: 3 };
export const FULL_HEALTH = 254;
export const NO_HEALTH = 255;
/** The bits of a unit's id that no other living unit shares. */
export const INDEX_MASK = (1 << 22) - 1;
export const PLACE_STEPS = 65535;

const HEADER_WORDS = 7;
const NO_OWNER = 255;

/** @param {ArrayBuffer} bytes */
export function readFrame(bytes) {
  const [words, floats] = [new Uint32Array(bytes), new Float32Array(bytes)];
  const [tick, hasJumped, lookCount, unitCount, shotCount, sparkCount, runCount] = words;
  /** @type {Look[]} */
  const looks = [];
  let at = HEADER_WORDS;
  for (; looks.length < lookCount; at += 4) {
    const [kind, owner, marks] = [
      words[at] & 0xffff,
      readOwner((words[at] >>> 16) & 0xff),
      words[at] >>> 24,
    ];
    looks.push({
      kind,
      owner,
      marks,
      width: floats[at + 1],
      height: floats[at + 2],
      label: floats[at + 3],
    });
  }
  const take = (/** @type {number} */ count) => words.subarray(at, (at += count));
  const [units, shots, sparks, fog] = [unitCount * 3, shotCount * 3, sparkCount * 4, runCount].map(
    take,
  );
  return { tick, hasJumped: hasJumped === 1, looks, units, shots, sparks, fog };
}

/** @param {number} byte */
export const readOwner = (byte) => (byte === NO_OWNER ? null : byte);

/**
 * Each run is a length, above two bits that pick one of the values.
 * @template {Uint8Array | Uint32Array} Cells
 * @param {Iterable<number>} runs @param {ArrayLike<number>} values @param {Cells} cells
 */
export function expandRuns(runs, values, cells) {
  let at = 0;
  for (const run of runs) cells.fill(values[run & 3], at, (at += run >>> 2));
  return cells;
}
