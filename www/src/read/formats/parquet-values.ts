// Parquet's logical types as text. The library would round decimals and times, and refuse a whole file for one value
// that it cannot convert, so it is asked for the stored values of such columns.
import type { SchemaElement } from 'hyparquet';
import { isoSeconds } from '../time/iso.ts';

type Stored = number | bigint | Uint8Array;
export type Spell = (stored: Stored) => string;

const NANOS_PER = { MILLIS: 1_000_000n, MICROS: 1000n, NANOS: 1n };
const BILLION = 1_000_000_000n;

/** Blank outside the years 1 to 9999, since databases store infinity as the largest number. */
export function isoFromNanos(nanos: bigint, suffix = ''): string {
  let [seconds, fraction] = [Number(nanos / BILLION), Number(nanos % BILLION)];
  if (fraction < 0) [seconds, fraction] = [seconds - 1, fraction + 1e9];
  const iso = isoSeconds(seconds);
  return iso && fraction
    ? `${iso}.${`${1e9 + fraction}`.slice(1, fraction % 1e6 ? 10 : 4)}${suffix}`
    : iso && iso + suffix;
}

export const dateFromDays = (days: number): string => isoFromNanos(BigInt(days) * 86_400n * BILLION).slice(0, 10);

const hex = (bytes: Uint8Array): string => Array.from(bytes, (byte) => byte.toString(16).padStart(2, '0')).join('');

const utf8 = new TextDecoder('utf-8', { fatal: true, ignoreBOM: true });

/** Some writers store text as plain bytes. Others are shown in hexadecimal, so that different ids stay different. */
function bytesText(bytes: Uint8Array): string {
  try {
    return bytes.includes(0) ? hex(bytes) : utf8.decode(bytes);
  } catch {
    return hex(bytes);
  }
}

function decimal(stored: Stored, scale: number): string {
  const whole =
    stored instanceof Uint8Array ? BigInt.asIntN(stored.length * 8, BigInt(`0x0${hex(stored)}`)) : BigInt(stored);
  const digits = `${whole < 0n ? -whole : whole}`.padStart(scale + 1, '0');
  return `${whole < 0n ? '-' : ''}${scale > 0 ? `${digits.slice(0, -scale)}.${digits.slice(-scale)}` : digits}`;
}

/** Months, days and milliseconds, as an ISO 8601 duration. */
function interval(bytes: Uint8Array): string {
  const part = (at: number): number => new DataView(bytes.buffer, bytes.byteOffset).getUint32(at, true);
  return `P${part(0)}M${part(4)}DT${part(8) / 1000}S`;
}

/** Undefined for a column that the library reads well. */
export function spellingOf(element: SchemaElement): Spell | undefined {
  const { type, converted_type: converted, logical_type: logical } = element;
  const [kind, oldUnit] = converted?.split('_') ?? [];
  const is = (name: string): boolean => logical?.type === name || kind === name;
  if (is('DECIMAL'))
    return (stored) => decimal(stored, logical?.type === 'DECIMAL' ? logical.scale : (element.scale ?? 0));
  if (is('DATE')) return (days) => dateFromDays(days as number);
  if (is('INTERVAL')) return (bytes) => interval(bytes as Uint8Array);
  if (is('TIME') || is('TIMESTAMP')) {
    const { unit, isAdjustedToUTC } = logical && 'unit' in logical ? logical : { unit: oldUnit, isAdjustedToUTC: true };
    const nanos = NANOS_PER[unit as 'NANOS'];
    if (is('TIME')) return (stored) => isoFromNanos(BigInt(stored as bigint) * nanos).slice(11);
    return (stored) => isoFromNanos(BigInt(stored as bigint) * nanos, isAdjustedToUTC ? 'Z' : '');
  }
  const isBytes = type?.endsWith('BYTE_ARRAY') && (is('BSON') || (!converted && !logical));
  return isBytes ? (bytes) => (typeof bytes === 'string' ? bytes : bytesText(bytes as Uint8Array)) : undefined;
}
