// The selected cases against the rest: in a table, and on one model.
import type { Comparison, Filter, ModelFigures, PartFigures } from '#core';
import type { Mark, Overlay } from '../../draw/diagram.ts';
import { formatCount, formatDuration, formatShare } from '../../format.ts';
import { choice, meter, note } from '../controls.ts';
import { fill, h } from '../dom.ts';
import type { Panel } from '../panel.ts';
import { removesCases } from '../session/filtering.ts';
import { askModel } from './ask-model.ts';
import { ModelBeside } from './model-beside.ts';
import { Table } from './table.ts';

type Difference = Comparison['differences'][number];

/** Chance alone gives a gap of this many standard errors about three times in a thousand. */
const CLEAR = 3;

export const compare: Panel = {
  id: 'compare',
  title: 'Compare',
  place: 'tab',
  needs: 'comparison',
  canvas: 'model',
  shown: ({ log }) => log !== undefined,
  create(context) {
    const { session, watch } = context;
    const table = new Table(session, 'Differences');
    const sizes = h('div');
    let rest: HTMLSelectElement;
    let groups = new Map<string, Filter[]>();
    const controls = h('div', { class: 'row' });
    const measure = choice('In the picture', ['Share of cases', 'Median wait'], () => draw());
    const hint = note('Add a filter, and this tab shows how the cases that it keeps differ from the rest.');
    const lonely = h('p', { class: 'warning' });
    const ranking = h(
      'div',
      { class: 'stack fills' },
      table.element,
      note(
        `The surest differences come first. Those not in bold are under ${CLEAR} standard errors, and may be chance.`,
      ),
    );
    const content = h('div', { class: 'stack fills' }, controls, sizes, lonely, ranking);
    const beside = new ModelBeside(context, 'compare', [hint, content]);
    const within = () => groups.get(rest.value) ?? [];

    watch(['filtering'], ({ filtering }) => {
      groups = restGroups(filtering.filters);
      fill(controls, (rest = choice('The rest', [...groups.keys()], () => [list(), draw()])), measure);
    });

    const list = watch(['filtering'], async ({ log, filtering }, signal) => {
      hint.hidden = removesCases(filtering.filters);
      content.hidden = !hint.hidden;
      measure.hidden = !log?.report.period;
      if (!log || content.hidden) return;
      const found = await log.call('compare', within());
      signal.throwIfAborted();
      fill(sizes, sizeTable(found));
      const empty = found.sizes.findIndex(({ cases }) => cases === 0);
      lonely.textContent = `${['No case is selected', 'No other case is left'][empty]}, so there is nothing to compare.`;
      lonely.hidden = empty < 0;
      ranking.hidden = empty >= 0;
      const figure = (group: 0 | 1) => (row: Difference) => {
        const value = row.figures[group];
        if ('median' in row.feature) return h('span', {}, `${Number(value.toPrecision(6))}`);
        return h('span', { class: 'gauge' }, formatShare(value), meter(value, group === 0 ? 'warm' : ''));
      };
      await table.show({
        rows: found.differences,
        columns: [
          {
            title: 'Difference',
            value: featureName,
            cell: (row) => h(Math.abs(row.z) >= CLEAR ? 'strong' : 'span', {}, featureName(row)),
          },
          { title: 'Selected', format: 'share', value: ({ figures }) => figures[0], cell: figure(0) },
          { title: 'Rest', format: 'share', value: ({ figures }) => figures[1], cell: figure(1) },
          { title: 'Standard errors', only: 'file', value: ({ z }) => z },
        ],
      });
    });

    const draw = watch(['shown', 'filtering'], async (state, signal) => {
      if (!removesCases(state.filtering.filters)) return beside.show(state);
      const found = await askModel(session, signal, (log, model) =>
        Promise.all([log.call('onModel', model), log.call('onModel', model, within())]),
      );
      const byTime = !measure.hidden && measure.selectedIndex === 1;
      beside.show(state, found?.every(({ cases }) => cases > 0) ? differenceMarks(found, byTime) : undefined);
    });
    return beside.element;
  },
};

/** Whom the selection can be compared with, by the filters that those cases pass too. */
function restGroups(filters: Filter[]): Map<string, Filter[]> {
  const groups = new Map<string, Filter[]>([['Against all other cases', []]]);
  const [earlier, last] = [filters.slice(0, -1), filters.at(-1)];
  if (removesCases(earlier)) groups.set('Against those the last filter removed', earlier);
  if (last && !last.invert && 'followedBy' in last.rule) {
    const { wait = {}, ...order } = last.rule.followedBy;
    const bounded = Object.values(wait).some((bound) => bound != null);
    if (bounded) groups.set('Against those with another wait', [...earlier, { rule: { followedBy: order } }]);
  }
  return groups;
}

function featureName({ feature }: Difference): string {
  if ('activity' in feature) return `Has ${feature.activity}`;
  return 'value' in feature ? feature.value.join(' is ') : `Median ${feature.median}`;
}

function sizeTable({ sizes, durations }: Comparison): HTMLElement {
  const row = (tag: 'th' | 'td', title: string, texts: string[]) =>
    h('tr', {}, h('th', {}, title), ...texts.map((text) => h(tag, { class: 'number' }, text)));
  return h(
    'table',
    {},
    h('thead', {}, row('th', 'Group', ['Selected', 'Rest'])),
    h(
      'tbody',
      {},
      row(
        'td',
        'Cases',
        sizes.map(({ cases }) => formatCount(cases)),
      ),
      row(
        'td',
        'Events for each case',
        sizes.map(({ cases, events }) => (cases ? (events / cases).toFixed(1) : '–')),
      ),
      durations.some(Boolean) &&
        row(
          'td',
          'Median duration',
          durations.map((spread) => formatDuration(spread?.median)),
        ),
    ),
  );
}

/** Orange where the selection has more and blue where the rest has, deeper with the gap. */
function differenceMarks([own, rest]: ModelFigures[], byTime: boolean): Overlay {
  const byShare = (a: PartFigures, b: PartFigures, isNode: boolean): Mark => {
    const shares = [a.cases / own.cases || 0, b.cases / rest.cases || 0];
    const gap = Math.round(100 * (shares[0] - shares[1]));
    const both = shares.map(formatShare).join(' vs ');
    const text = isNode ? both : gap === 0 ? '' : `${gap > 0 ? '+' : '−'}${Math.abs(gap)}`;
    return { warm: gap > 0, weight: Math.min(1, Math.abs(gap) / 40), text, note: `${both} of the cases` };
  };
  const byMedian = (a: PartFigures, b: PartFigures): Mark => {
    if (!a.time || !b.time) return { weight: 0, text: '' };
    const [mine, theirs] = [a.time.median, b.time.median];
    const text = mine === theirs ? '' : `${mine > theirs ? '+' : '−'}${formatDuration(Math.abs(mine - theirs))}`;
    const note = `Median ${formatDuration(mine)} vs ${formatDuration(theirs)}`;
    return { warm: mine > theirs, weight: Math.abs(mine - theirs) / (mine + theirs) || 0, text, note };
  };
  const mark = byTime ? byMedian : byShare;
  return {
    nodes: own.nodes.map((node, index) => mark(node, rest.nodes[index], true)),
    edges: own.arcs.map((arc, index) => mark(arc, rest.arcs[index], false)),
    legend: byTime
      ? 'Orange: slower than the rest. Blue: faster'
      : 'Cases, selected vs rest. Orange: commoner; blue: rarer',
  };
}
