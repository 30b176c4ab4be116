// Figures as text. The locale is fixed, so that a picture is the same on every machine.

const whole = new Intl.NumberFormat('en-US', { maximumFractionDigits: 0 });

export const formatCount = (count: number): string => whole.format(count);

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
