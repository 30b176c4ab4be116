// Figures as text. The locale is fixed, so that a picture is the same on every machine.
import { offsetAt, UTC } from './zone.ts';

/** Without Intl, whose tables take a worker longer to load than a small log takes to read. */
export function formatCount(count: number): string {
  const digits = `${Math.round(count)}`;
  return digits.length < 4 ? digits : digits.replace(/\B(?=(\d{3})+$)/g, ',');
}

/** "1 case", "1,050 cases". */
export const counted = (count: number, one: string, many = `${one}s`): string =>
  `${formatCount(count)} ${count === 1 ? one : many}`;

export const formatScore = (score: number | null | undefined): string => score?.toFixed(3) ?? '–';

/** A share from 0 to 1, never rounded to none or all. */
export function formatShare(share: number): string {
  if (share > 0 && share < 0.005) return '<1%';
  if (share < 1 && share >= 0.995) return '>99%';
  return `${Math.round(share * 100)}%`;
}

export const TIME_UNITS = { s: 1000, min: 60_000, h: 3_600_000, d: 86_400_000 };

/** Any number in few digits: "0.0125", "12.5", "1,250". */
export function formatNumber(number: number | null | undefined): string {
  if (number == null) return '–';
  return Math.abs(number) < 100 ? `${Number(number.toPrecision(3))}` : formatCount(number);
}

/** Milliseconds in few letters: "45 s", "2.5 h", "310 d". Working time has no days, as nobody works for 24 hours. */
export function formatDuration(duration: number | null | undefined, isWorking = false): string {
  if (duration == null) return '–';
  if (duration > 0 && duration < 1000) return `${Number(duration.toPrecision(2))} ms`;
  const { s, min, h, d } = TIME_UNITS;
  const unit = duration < min ? 's' : duration < 1.5 * h ? 'min' : duration < 2 * d || isWorking ? 'h' : 'd';
  const amount = duration / { s, min, h, d }[unit];
  return `${amount < 10 ? Number(amount.toFixed(1)) : formatCount(amount)} ${unit}`;
}

/** "2024-03-09 14:05:00". */
export const formatTime = (time: number | null | undefined, zone = UTC): string =>
  time == null ? '–' : new Date(time + offsetAt(zone, time)).toISOString().slice(0, -5).replace('T', ' ');

export const formatDate = (time: number, zone = UTC): string => formatTime(time, zone).split(' ')[0];
