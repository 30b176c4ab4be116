// From figures to the weights that pictures paint.

/** Square roots keep the rare parts visible beside the frequent ones. */
export function countScale(counts: number[]): (count: number) => number {
  const most = counts.reduce((most, count) => Math.max(most, count), 1);
  return (count) => Math.min(1, Math.sqrt(count / most));
}

/** Times range from seconds to months in one picture, so colour follows their logarithm. */
export function timeScale(times: number[]): (time: number) => number {
  const longest = times.reduce((most, time) => Math.max(most, time), 0);
  const least = times.reduce((least, time) => (time > 0 ? Math.min(least, time) : least), Infinity);
  const shortest = Math.max(least / 2, longest / 1e5);
  return (time) => (time > shortest ? Math.log(time / shortest) / Math.log(longest / shortest) : 0);
}
