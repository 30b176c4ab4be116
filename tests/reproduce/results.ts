// The means from which the page is written: a row for each section, miner and subject.
import { existsSync, readFileSync, writeFileSync } from 'node:fs';

/** Undefined if there are no values, or one is missing. */
export const mean = (values) =>
  values.length > 0 && !values.includes(undefined)
    ? values.reduce((sum, value) => sum + Number(value), 0) / values.length
    : undefined;

export class Results {
  #rows = new Map();

  constructor(file) {
    const lines = existsSync(file) ? readFileSync(file, 'utf8').split('\n').filter(Boolean) : [];
    lines.forEach((line) => this.#set(JSON.parse(line)));
  }

  #set(row) {
    this.#rows.set([row.section, row.miner, row.subject].join('/'), row);
  }

  /** Empty if that has not been run. */
  get(section, miner, subject) {
    return this.#rows.get([section, miner, subject].join('/')) ?? {};
  }

  /** Replaces a row by the mean of each figure over the `runs` that have it. The mean of a verdict is its share. */
  record(section, miner, subject, runs) {
    const means = Object.keys(runs[0]).map((name) => [
      name,
      mean(runs.map((run) => run[name]).filter((value) => value !== null)),
    ]);
    const rounded = means.filter(([, value]) => value !== undefined).map(([name, value]) => [name, +value.toFixed(6)]);
    this.#set({ section, miner, subject, runs: runs.length, ...Object.fromEntries(rounded) });
  }

  save(file) {
    const lines = [...this.#rows.keys()].sort().map((key) => `${JSON.stringify(this.#rows.get(key))}\n`);
    writeFileSync(file, lines.join(''));
  }
}
