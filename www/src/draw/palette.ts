// The pictures' colours. Blue against orange, and light against dark, survive every common colour blindness.

/** `auto` follows the CSS `color-scheme` in a page; files take one of the others. */
export type Theme = 'light' | 'dark' | 'auto';

type Pair = [light: string, dark: string];

const COLOURS = {
  paper: ['#ffffff', '#12171f'],
  ink: ['#16202e', '#e9eef6'],
  muted: ['#55627a', '#a3b0c4'],
  onDeep: ['#ffffff', '#ffffff'],
  parallel: ['#c96a06', '#f0a13c'],
  start: ['#15805f', '#3dbb92'],
  alarmText: ['#b3261e', '#ff9b92'],
  alarm: ['#b3261e', '#c9372c'],
} satisfies Record<string, Pair>;

/** From rare to frequent. The last two fills are deep enough to need white text. */
const SCALES = {
  fill: [
    ['#f3f7fd', '#1a2331'],
    ['#dbe8fa', '#1c3050'],
    ['#b3cff4', '#1f4076'],
    ['#2f6bc6', '#2456a6'],
    ['#1a4590', '#2f6bd0'],
  ],
  line: [
    ['#a3b1c6', '#4d5b72'],
    ['#8498b6', '#61769a'],
    ['#5f7ca8', '#7893c0'],
    ['#3d6199', '#92b0e2'],
    ['#1f4380', '#b1cbf7'],
  ],
  warmFill: [
    ['#fff7ef', '#2a211b'],
    ['#fde3c8', '#452a18'],
    ['#f9bf8c', '#693416'],
    ['#bd4a12', '#963c12'],
    ['#8a2509', '#c2440f'],
  ],
  warmLine: [
    ['#c4b2a2', '#6b5b4e'],
    ['#dda06c', '#9c6c44'],
    ['#d97a32', '#cd7c3a'],
    ['#bd4a12', '#f08f48'],
    ['#8a2509', '#ffab73'],
  ],
} satisfies Record<string, Pair[]>;

export function paletteOf(theme: Theme) {
  const pick = ([light, dark]: Pair) => ({ light, dark, auto: `light-dark(${light},${dark})` })[theme];
  const level = (weight: number) => Math.max(0, Math.min(4, Math.floor(weight * 5) || 0));
  const colour = (name: keyof typeof COLOURS) => pick(COLOURS[name]);
  return {
    colour,
    fill: (weight: number, warm?: boolean) => pick(SCALES[warm ? 'warmFill' : 'fill'][level(weight)]),
    line: (weight: number, warm?: boolean) => pick(SCALES[warm ? 'warmLine' : 'line'][level(weight)]),
    textOn: (weight: number) => colour(level(weight) >= 3 ? 'onDeep' : 'ink'),
  };
}

export type Palette = ReturnType<typeof paletteOf>;
