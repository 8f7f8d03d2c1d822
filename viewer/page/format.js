// Numbers, times and keys as people read them.

const exact = new Intl.NumberFormat("en", { maximumFractionDigits: 3 });
const whole = new Intl.NumberFormat("en", { maximumFractionDigits: 0 });

/** @type {Record<string, string>} */
const INPUT_NAMES = {
  "Mouse.LeftButton": "Left click",
  "Mouse.RightButton": "Right click",
  "Mouse.MiddleButton": "Middle click",
  "Key.LeftShift": "Shift",
  "Key.RightShift": "Shift",
  "Key.Escape": "Esc",
  "Key.Left": "←",
  "Key.Right": "→",
  "Key.Up": "↑",
  "Key.Down": "↓",
};

/** @param {number} value */
export const number = (value) => exact.format(value);

/** Rounded down, so that nothing looks affordable too soon. @param {number} value */
export const amount = (value) => whole.format(Math.floor(value));

/** @param {number} value */
export const seconds = (value) => `${value.toFixed(1)} s`;

/** @param {number} tick @param {number} tickRate */
export function clock(tick, tickRate) {
  const all = Math.floor(tick / tickRate);
  return `${Math.floor(all / 60)}:${String(all % 60).padStart(2, "0")}`;
}

/** @param {string} input Such as `Key.W`. */
export const inputName = (input) => INPUT_NAMES[input] ?? input.slice(input.lastIndexOf(".") + 1);

/** @param {string} text */
export const sentence = (text) => text.charAt(0).toUpperCase() + text.slice(1);
