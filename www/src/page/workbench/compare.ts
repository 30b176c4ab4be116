// The selected cases against the rest, or against a saved selection: in a table, and on one model.
import type { CompareQuery, Comparison, ModelFigures, PartFigures } from '#core';
import type { Mark, Overlay } from '../../draw/diagram.ts';
import { formatCount, formatDuration, formatShare } from '../../format.ts';
import { featureText } from '../../words/filters.ts';
import { figuresOf, figureText } from '../../words/measures.ts';
import { inWorkingTime } from '../../words/time.ts';
import { measureControls } from '../breakdown/question.ts';
import { choice, meter, note } from '../controls.ts';
import { fill, h } from '../dom.ts';
import type { Panel } from '../panel.ts';
import { removesCases, same } from '../session/filtering.ts';
import { questionOf } from '../session/question.ts';
import type { View } from '../session/view.ts';
import { askModel } from './ask-model.ts';
import { ModelBeside } from './model-beside.ts';
import { selectionName } from './selections.ts';
import { Table } from './table.ts';

type Difference = Comparison['differences'][number];

/** Whom the selection is compared with. `name` heads their column. */
type Others = { name: string; query: CompareQuery };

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
    let groups = new Map<string, Others>();
    const controls = h('div', { class: 'row' });
    const measure = choice('In the picture', ['Share of cases', 'Median wait'], () => draw());
    const hint = note(
      'Add a filter, and this tab shows how the cases that it keeps differ from the rest, or from a saved selection.',
    );
    const lonely = h('p', { class: 'warning' });
    const ranking = h(
      'div',
      { class: 'stack fills' },
      table.element,
      note(
        `The surest differences come first. Those not in bold are under ${CLEAR} standard errors, and may be chance.`,
      ),
    );
    const content = h(
      'div',
      { class: 'stack fills' },
      controls,
      measureControls(context, true),
      sizes,
      lonely,
      ranking,
    );
    const beside = new ModelBeside(context, 'compare', [hint, content]);
    const others = () => groups.get(rest.value);

    watch(['filtering', 'selections'], (state) => {
      const chosen = rest?.value;
      groups = otherGroups(state);
      fill(controls, (rest = choice('The rest', [...groups.keys()], () => [list(), draw()])), measure);
      if (groups.get(chosen)?.query.against) rest.value = chosen;
    });

    const list = watch(['filtering', 'selections', 'question'], async (state, signal) => {
      const [{ log }, against, { measure: measured, target }] = [state, others(), questionOf(state)];
      hint.hidden = against !== undefined;
      content.hidden = !hint.hidden;
      measure.hidden = !log?.report.period;
      if (!log || !against) return;
      const found = await log.call('compare', { ...against.query, measure: measured, target });
      signal.throwIfAborted();
      const names = [against.query.against ? ownName(state) : 'Selected', against.name];
      fill(sizes, sizeTable(found, names, state));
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
            value: ({ feature }) => featureText(feature),
            cell: (row) => h(Math.abs(row.z) >= CLEAR ? 'strong' : 'span', {}, featureText(row.feature)),
          },
          { title: names[0], format: 'share', value: ({ figures }) => figures[0], cell: figure(0) },
          { title: names[1], format: 'share', value: ({ figures }) => figures[1], cell: figure(1) },
          { title: 'Standard errors', only: 'file', value: ({ z }) => z },
        ],
      });
    });

    const draw = watch(['shown', 'filtering', 'selections'], async (state, signal) => {
      const against = others();
      if (!against) return beside.show(state);
      const found = await askModel(session, signal, (log, model) =>
        Promise.all([log.call('onModel', model), log.call('onModel', model, against.query)]),
      );
      const byTime = !measure.hidden && measure.selectedIndex === 1;
      const names = against.query.against ? [ownName(state), against.name] : ['selected', 'rest'];
      const isFilled = found?.every(({ cases }) => cases > 0);
      beside.show(state, found && isFilled ? differenceMarks(found, byTime, names, state.isWorking) : undefined);
    });
    return beside.element;
  },
};

const ownName = (state: View) =>
  selectionName(state) ?? (state.filtering.filters.length > 0 ? 'Selected' : 'All cases');

/** Whom the selection can be compared with. */
function otherGroups({ filtering: { filters }, selections }: View): Map<string, Others> {
  const groups = new Map<string, Others>();
  const addRest = (title: string, within: typeof filters) => groups.set(title, { name: 'Rest', query: { within } });
  const [earlier, last] = [filters.slice(0, -1), filters.at(-1)];
  if (removesCases(filters)) addRest('Against all other cases', []);
  if (removesCases(earlier)) addRest('Against those the last filter removed', earlier);
  if (last && !last.invert && 'followedBy' in last.rule) {
    const { wait = {}, ...order } = last.rule.followedBy;
    const bounded = Object.values(wait).some((bound) => bound != null);
    if (bounded) addRest('Against those with another wait', [...earlier, { rule: { followedBy: order } }]);
  }
  for (const { name, filters: against } of selections)
    if (!same(against, filters)) groups.set(`Against "${name}"`, { name, query: { against } });
  return groups;
}

function sizeTable({ sizes, measured }: Comparison, names: string[], state: View): HTMLElement {
  const row = (tag: 'th' | 'td', title: string, texts: string[]) =>
    h('tr', {}, h('th', {}, title), ...texts.map((text) => h(tag, { class: 'number' }, text)));
  const question = questionOf(state);
  const isOfAll = measured.every(({ cases }, group) => cases === sizes[group].cases);
  const figures = figuresOf(question, state.isWorking).filter(({ statistic }) => statistic !== 'cases' || !isOfAll);
  const rows: [string, string[]][] = [
    ['Cases', sizes.map(({ cases }) => formatCount(cases))],
    ['Events for each case', sizes.map(({ cases, events }) => (cases ? (events / cases).toFixed(1) : '–'))],
    ...figures.map(({ statistic, title, format }): [string, string[]] => [
      statistic === 'cases' ? 'Measured' : title,
      measured.map((group) => figureText(group[statistic], format, state.isWorking)),
    ]),
  ];
  const body = rows.map(([title, texts]) => row('td', title, texts));
  return h(
    'table',
    { class: 'tight' },
    h('thead', {}, row('th', state.isWorking ? 'Group, in working time' : 'Group', names)),
    h('tbody', {}, ...body),
  );
}

/** Orange where the selection has more and blue where the rest has, deeper with the gap. */
function differenceMarks([own, rest]: ModelFigures[], byTime: boolean, names: string[], isWorking: boolean): Overlay {
  const format = (duration: number) => formatDuration(duration, isWorking);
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
    const text = mine === theirs ? '' : `${mine > theirs ? '+' : '−'}${format(Math.abs(mine - theirs))}`;
    const note = `Median ${format(mine)} vs ${format(theirs)}`;
    return { warm: mine > theirs, weight: Math.abs(mine - theirs) / (mine + theirs) || 0, text, note };
  };
  const mark = byTime ? byMedian : byShare;
  return {
    nodes: own.nodes.map((node, index) => mark(node, rest.nodes[index], true)),
    edges: own.arcs.map((arc, index) => mark(arc, rest.arcs[index], false)),
    legend: byTime
      ? `Waits${inWorkingTime(isWorking)}, ${names.join(' vs ')}. Orange: slower; blue: faster`
      : `Cases, ${names.join(' vs ')}. Orange: commoner; blue: rarer`,
  };
}
