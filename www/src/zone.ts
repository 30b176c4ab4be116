// Between moments and the clocks of a log's time zone. Both are milliseconds since 1970.
import type { Zone } from '#core';

export const UTC: Zone = { name: 'UTC', offset: 0, changes: [] };

const DAY = 86_400_000;

export function offsetAt({ offset, changes }: Zone, time: number): number {
  let [low, high] = [0, changes.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (changes[middle][0] <= time) low = middle + 1;
    else high = middle;
  }
  return low > 0 ? changes[low - 1][1] : offset;
}

/**
 * The offset at which the zone's clocks show `clock`. Where they show it twice that is the first, unless `again`, and
 * where they jump over it, the one before the jump.
 */
export function offsetOfClock(zone: Zone, clock: number, again = false): number {
  const before = offsetAt(zone, clock - DAY);
  const after = offsetAt(zone, clock + DAY);
  if (before === after || offsetAt(zone, clock - after) !== after) return before;
  return again || offsetAt(zone, clock - before) !== before ? after : before;
}
