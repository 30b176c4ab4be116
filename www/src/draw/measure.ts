// The sizes of nodes. Text is estimated and not measured, so that a layout is the same with any font and with none.
import type { DiagramNode, Point } from './diagram.ts';

export const LABEL_SIZE = 14.5;
export const SMALL_SIZE = 11.5;
export const LINE_HEIGHT = 15;
const WRAP_WIDTH = 200;
const MOST_LINES = 4;

export interface Box {
  width: number;
  height: number;
  label: string[];
  context: string[];
}

function characterWidth(character: string): number {
  if (character >= '\u1100') return 1.1;
  if (/[ iljI.,:;'|!]/.test(character)) return 0.31;
  if (/[tfr()[\]/-]/.test(character)) return 0.42;
  if (/[mwMW@%]/.test(character)) return 0.94;
  return character === character.toLowerCase() ? 0.61 : 0.72;
}

const ASCII_WIDTHS = Array.from({ length: 128 }, (_, code) => characterWidth(String.fromCharCode(code)));

export function textWidth(text: string, size: number): number {
  let width = 0;
  for (const character of text) width += ASCII_WIDTHS[character.charCodeAt(0)] ?? characterWidth(character);
  return width * size;
}

/** Breaks after spaces that may break and after joining signs, and inside a word only if it is far too long. */
export function wrap(text: string, size: number, most: number, width = WRAP_WIDTH): string[] {
  const lines = [''];
  const words = text.split(/(?<=[\s_+/-])(?<!\u00a0)/);
  for (const piece of words.flatMap((word) => (textWidth(word, size) > 1.4 * width ? [...word] : [word]))) {
    const line = lines[lines.length - 1];
    if (line && textWidth((line + piece).trimEnd(), size) > width) lines.push(piece);
    else lines[lines.length - 1] += piece;
  }
  // Long names often differ only at their end.
  return lines.length > most ? [...lines.slice(0, most - 1), `…${lines[lines.length - 1]}`] : lines;
}

const SIDES = { start: 30, end: 30, place: 26, and: 26, xor: 22, silent: 14, link: 16 };

export function boxOf(node: DiagramNode): Box {
  if (node.shape !== 'activity') return { width: SIDES[node.shape], height: SIDES[node.shape], label: [], context: [] };
  // A copy's number stays with the word before it.
  const text = (node.isCopy && !node.context ? node.label?.replace(/ (?=\d+$)/, '\u00a0') : node.label) ?? '';
  const label = wrap(text, LABEL_SIZE, MOST_LINES).map((line) => line.replace('\u00a0', ' '));
  const context = node.context ? wrap(node.context, SMALL_SIZE, 2) : [];
  const { deviations = [] } = node;
  const widths = [
    ...label.map((line) => textWidth(line.trimEnd(), LABEL_SIZE)),
    ...[...context, ...deviations].map((line) => textWidth(line.trimEnd(), SMALL_SIZE)),
  ];
  const lines = label.length + context.length + (node.text === undefined ? 0 : 1) + deviations.length;
  return { width: 2 * Math.ceil(Math.max(64, ...widths) / 2) + 22, height: lines * LINE_HEIGHT + 11, label, context };
}

/** The width and height in which a node is drawn. */
export function sizeOf(node: DiagramNode, given?: Point): Point {
  if (given) return given;
  const { width, height } = boxOf(node);
  return [width, height];
}
