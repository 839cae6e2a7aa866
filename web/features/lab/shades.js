// The heat map's colours. Each ramp runs one way in lightness, so it reads with no hue at all.

/** @typedef {{ fill: string, ink: string }} Shade */
/** @typedef {"light" | "dark"} Theme */

const RAMPS = {
  light: {
    good: ["#faf6e6", "#bfe0bb", "#62b39f", "#1f756e", "#123f3d"],
    bad: ["#faf6e6", "#f7d9a0", "#eda055", "#b84a1f", "#66200f"],
    cool: ["#faf6e6", "#c5dcea", "#7fadd8", "#3666ae", "#1b3468"],
  },
  dark: {
    good: ["#232b29", "#1b4a46", "#1f7468", "#58b89a", "#bdebc6"],
    bad: ["#232b29", "#57341d", "#9c4f1c", "#e29349", "#fbdba8"],
    cool: ["#232b29", "#25405f", "#36659f", "#7aa9e0", "#cfe2fa"],
  },
};
/** Even the least change is tinted, so that it stands apart from none. */
const FAINTEST = 0.12;
const KEY_STEPS = 9;
/** Neither black nor white reads well on these luminances, so a fill keeps out of them. */
const MURKY = { low: 0.17, high: 0.27 };
const GAMMA = 2.2;

/** How the sizes in one answer map to colours. */
export class Scale {
  /** @param {import("./session.js").Answer} answer */
  constructor({ opened, cells }) {
    const sized = cells.filter(({ size }) => size !== null);
    sized.sort((one, other) => Number(one.size) - Number(other.size));
    const [least, most] = [sized[0], sized.at(-1)];
    this.good = opened.good;
    this.kind = opened.setup.view === "ruling" ? "number" : opened.unit;
    this.low = this.kind === "chance" ? 0 : (least?.size ?? 0);
    this.high = this.kind === "chance" ? 1 : (most?.size ?? 0);
    this.ends = this.kind === "chance" ? ["0%", "100%"] : [least?.text ?? "", most?.text ?? ""];
  }

  /**
   * @param {number} size
   * @param {Theme} theme
   * @returns {Shade}
   */
  shade(size, theme) {
    const { good, bad, cool } = RAMPS[theme];
    if (this.kind === "chance") return along(this.good ? good : bad, size);
    if (this.kind === "time") {
      return along(cool, Math.log(size / this.low) / Math.log(this.high / this.low) || 0);
    }
    const share = Math.abs(size) / Math.max(-this.low, this.high);
    return along(size < 0 ? bad : cool, size && FAINTEST + (1 - FAINTEST) * share);
  }

  /** Sizes in even steps of colour, for the key. */
  get steps() {
    return Array.from({ length: this.low === this.high ? 0 : KEY_STEPS }, (_, step) => {
      const share = step / (KEY_STEPS - 1);
      if (this.kind === "time") return this.low * (this.high / this.low) ** share;
      return this.low + (this.high - this.low) * share;
    });
  }

  /**
   * Both themes' colours, as the custom properties that the class "shaded" reads.
   * @param {number} size
   */
  style(size) {
    const [light, dark] = [this.shade(size, "light"), this.shade(size, "dark")];
    return `--fill:${light.fill};--on-fill:${light.ink};--dark-fill:${dark.fill};--on-dark-fill:${dark.ink}`;
  }
}

/**
 * @param {string[]} ramp
 * @param {number} share from 0 to 1
 * @returns {Shade} with black or white text, whichever stands out more
 */
function along(ramp, share) {
  const place = Math.min(1, Math.max(0, share)) * (ramp.length - 1);
  const [from, to] = [ramp[Math.floor(place)], ramp[Math.ceil(place)]].map((hex) =>
    [1, 3, 5].map((at) => Number.parseInt(hex.slice(at, at + 2), 16)),
  );
  const channels = from.map((start, at) => Math.round(start + (to[at] - start) * (place % 1)));
  const [red, green, blue] = channels.map((channel) => (channel / 255) ** GAMMA);
  const luminance = 0.2126 * red + 0.7152 * green + 0.0722 * blue;
  const light = luminance > (MURKY.low + MURKY.high) / 2;
  const wanted = light ? Math.max(luminance, MURKY.high) : Math.min(luminance, MURKY.low);
  const gain = (wanted / luminance) ** (1 / GAMMA);
  const fill = `rgb(${channels.map((channel) => Math.round(channel * gain))})`;
  return { fill, ink: light ? "#000" : "#fff" };
}
