// One figure of a breakdown as a picture: bars for one dimension, and a matrix for two.
import type { Breakdown, BreakdownRow, Flow } from '#core';
import { counted, formatCount } from '../../format.ts';
import { keyText } from '../../words/measures.ts';
import { note } from '../controls.ts';
import { button, type Child, h } from '../dom.ts';
import { type Bar, bars } from '../workbench/bars.ts';

/** So many groups fit a picture. It says what it leaves to the table. */
export const MOST = { bars: 20, upright: 600, matrix: 30 };

/** Gives a row's bar, whatever its label. */
type Draw = (row: BreakdownRow) => Omit<Bar, 'label'>;

/** `periods` has the axis of time, with the periods in which no case lies. */
export function barChart({ rows, total, ordered }: Breakdown, draw: Draw, periods: Flow[]): Child[] {
  // The names of ranges are too long to stand side by side.
  const isUpright = ordered[0] && total > 2 && !rows.some(({ key }) => key?.includes(' '));
  const shown = isUpright ? rows.toSorted((a, b) => a.group[0] - b.group[0]) : rows.slice(0, MOST.bars);
  let all = shown.map((row): Bar => ({ label: keyText(row.key), ...draw(row) }));
  if (periods.length > 0 && periods.length <= MOST.upright) {
    const known = new Map(all.map((bar) => [bar.label, bar]));
    const [first, last] = [periods.findIndex, periods.findLastIndex].map((find) =>
      find.call(periods, ({ key }) => known.has(key)),
    );
    const between = periods.slice(first, last + 1).map(({ key }) => known.get(key) ?? { label: key, text: 'no case' });
    all = [...between, ...all.filter((_, index) => shown[index].key === null)];
  }
  return [
    bars(all, isUpright),
    shown.length < total && note(`These are the first ${shown.length} of ${formatCount(total)}. The table has all.`),
  ];
}

export function matrix({ rows, groups, ordered }: Breakdown, draw: Draw, names: string[]): Child[] {
  const axes = (['key', 'across'] as const).map((name, axis) => {
    const sums = new Map<number, { group: number; label: string; cases: number }>();
    for (const row of rows) {
      const group = row.group[axis];
      sums.set(group, { group, label: keyText(row[name]), cases: row.cases + (sums.get(group)?.cases ?? 0) });
    }
    return [...sums.values()].sort((a, b) => (ordered[axis] ? a.group - b.group : b.cases - a.cases));
  });
  const cells = new Map(rows.map((row) => [`${row.group}`, draw(row)]));
  const most = Math.max(0, ...[...cells.values()].map(({ value }) => Math.abs(value ?? 0)));
  const lines = axes[0].map((line) => {
    const cell = (column: typeof line) => {
      const found = cells.get(`${[line.group, column.group]}`);
      if (!found) return h('td');
      const title = `${line.label}, ${column.label}: ${found.text}`;
      const shade = button(found.text, () => found.choose?.(), { title, 'aria-label': title });
      shade.style.setProperty('--share', `${50 * (Math.abs(found.value ?? 0) / most || 0)}%`);
      return h('td', {}, shade);
    };
    return h('tr', {}, h('th', { scope: 'row' }, line.label), ...axes[1].map(cell));
  });
  const heads = axes[1].map(({ label }) => h('th', { scope: 'col', title: label }, h('span', {}, label)));
  const table = h(
    'table',
    {},
    h('thead', {}, h('tr', {}, h('th', {}, h('div', {}, `${names[1]} →`), h('div', {}, `${names[0]} ↓`)), ...heads)),
    h('tbody', {}, ...lines),
  );
  return [
    h('div', { class: 'matrix', tabindex: 0, role: 'group', 'aria-label': 'Matrix' }, table),
    groups.some((count) => count > MOST.matrix) &&
      note(
        `It has the busiest ${axes[0].length} of ${counted(groups[0], 'row')} and ${axes[1].length} of ` +
          `${counted(groups[1], 'column')}. The table has all.`,
      ),
  ];
}

export function flowCharts(periods: Flow[]): Child[] {
  const titles = { arrivals: 'Cases that start', completions: 'Cases that end', open: 'Open at the end of each' };
  const shown = periods.slice(-MOST.upright);
  const charts = (Object.keys(titles) as (keyof typeof titles)[]).map((count) => {
    const all = shown.map((period) => ({ label: period.key, value: period[count], text: formatCount(period[count]) }));
    return h('div', {}, h('h3', {}, titles[count]), bars(all, true));
  });
  return [
    h('div', { class: 'flows' }, ...charts),
    shown.length < periods.length &&
      note(`These are the last ${shown.length} of ${formatCount(periods.length)}. The table has all.`),
  ];
}
