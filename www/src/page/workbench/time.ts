// Waiting and service times on the model, and the places that cost the most time.
import type { ModelFigures, PartFigures, Spread } from '#core';
import type { DiagramPart, Mark, Overlay } from '../../draw/diagram.ts';
import { counted, formatCount, formatDuration } from '../../format.ts';
import { automatonOf, type Model, outlineOf } from '../../model.ts';
import { choice, note } from '../controls.ts';
import { fill, h } from '../dom.ts';
import type { Panel } from '../panel.ts';
import { askModel, whyNoAnswer } from './ask-model.ts';
import { detailsOf } from './details.ts';
import { ModelBeside } from './model-beside.ts';
import { Table } from './table.ts';

const STATISTICS = { median: 'Median', mean: 'Mean', p90: '90th percentile' };
type Statistic = keyof typeof STATISTICS;

export const time: Panel = {
  id: 'time',
  title: 'Time',
  place: 'tab',
  shown: ({ log }) => Boolean(log?.report.period),
  create(context) {
    const { session, watch } = context;
    const table = new Table(session, 'Bottlenecks');
    const [selected, basis] = [
      h('div', { class: 'details card stack', 'aria-live': 'polite', hidden: true }),
      note(''),
    ];
    let redraw: (() => unknown) | undefined;
    let select: ((part?: DiagramPart) => void) | undefined;
    const statistic = choice('Statistic', STATISTICS, () => session.attempt(() => redraw?.()));
    const heading = h('div', { class: 'row spread' }, h('h2', {}, 'Bottlenecks'), statistic);
    const beside = new ModelBeside(context, 'time', [heading, basis, table.element, selected], (part) =>
      select?.(part),
    );

    watch(['shown', 'filtering'], async (state, signal) => {
      const model = state.shown;
      const found = await askModel(session, signal, (log, model) => log.call('onModel', model));
      table.element.hidden = !found;
      selected.hidden = true;
      redraw = select = undefined;
      if (!found || !model) {
        basis.textContent = whyNoAnswer(state);
        return beside.show(state);
      }
      const deviating = automatonOf(model)
        ? 'have no way through the model and are not timed'
        : 'are timed where they agree with the model';
      basis.textContent = `Ranked by their share of all the time that held cases up.${found.deviating > 0 ? ` Of ${counted(found.cases, 'case')}, ${formatCount(found.deviating)} deviate and ${deviating}.` : ''}`;
      select = (part) => {
        selected.hidden = !part;
        if (part) fill(selected, ...detailsOf(session, model, found, part));
        beside.view.highlight(part);
      };
      const [names, { steps }] = [distinctNames(model), outlineOf(model)];
      /** What tells copies apart recedes behind their activity. */
      const step = (node: number) => {
        const label = steps[node].label ?? names[node];
        return [label, h('i', { class: 'note' }, names[node].slice(label.length))];
      };
      const place = ({ kind, index }: DiagramPart) =>
        kind === 'node'
          ? h('span', {}, 'Doing ', ...step(index))
          : h('span', {}, ...step(model.arcs[index].from), ' → ', ...step(model.arcs[index].to));
      const rows = bottlenecks(model, found, names);
      const total = rows.reduce((sum, { delay }) => sum + delay, 0);
      redraw = () => {
        const shown = statistic.value as Statistic;
        beside.show(state, timeMarks(found, shown));
        return table.show<(typeof rows)[number]>({
          rows,
          columns: [
            { title: 'Where', value: ({ name }) => name, cell: ({ part }) => place(part) },
            { title: 'Timed', format: 'count', value: ({ time }) => time?.count },
            ...(Object.keys(STATISTICS) as Statistic[]).map((key) => ({
              title: STATISTICS[key],
              format: 'duration' as const,
              value: ({ time }: PartFigures) => time?.[key],
              only: key === shown ? undefined : ('file' as const),
            })),
            { title: 'Share', format: 'share', value: ({ delay }) => delay / total || 0 },
          ],
          choose({ part }) {
            select?.(part);
            beside.view.reveal(part);
          },
        });
      };
      await redraw();
    });
    return beside.element;
  },
};

/** A name for each task or state that no other has. An automaton's copies are told apart by their usual way in. */
function distinctNames(model: Model): string[] {
  const usualSource: number[] = [];
  for (const { from, to } of (automatonOf(model)?.arcs ?? []).toSorted((a, b) => a.count - b.count))
    if (from !== to) usualSource[to] = from;
  const refine = (names: string[], finer: (name: string, node: number) => string) =>
    names.map((name, node) => (names.indexOf(name) === names.lastIndexOf(name) ? name : finer(name, node)));
  const plain = outlineOf(model).steps.map(({ name }) => name);
  const placed = refine(plain, (name, node) =>
    usualSource[node] !== undefined ? `${name} (after ${plain[usualSource[node]]})` : name,
  );
  return refine(
    placed,
    (name, node) => `${name} #${placed.slice(0, node + 1).filter((other) => other === name).length}`,
  );
}

function bottlenecks(model: Model, { nodes, arcs }: ModelFigures, names: string[]) {
  const row = (figures: PartFigures, name: string, part: DiagramPart) => ({ ...figures, name, part });
  return [
    ...model.arcs.map(({ from, to }, index) =>
      row(arcs[index], `${names[from]} → ${names[to]}`, { kind: 'edge', index }),
    ),
    ...nodes.map((node, index) => row(node, `Doing ${names[index]}`, { kind: 'node', index })),
  ]
    .filter(({ time, part, delay }) => time && (part.kind === 'edge' || delay > 0))
    .sort((a, b) => b.delay - a.delay);
}

/** Times range from seconds to months in one model, so colour follows their logarithm. */
function timeMarks({ nodes, arcs }: ModelFigures, statistic: Statistic): Overlay {
  const times = [...nodes, ...arcs].flatMap(({ time }) => time?.[statistic] || []);
  const longest = Math.max(...times);
  const shortest = Math.max(Math.min(...times) / 2, longest / 1e5);
  const weigh = (time: number) => (time > shortest ? Math.log(time / shortest) / Math.log(longest / shortest) : 0);
  const spread = ({ median, mean, p90 }: Spread) =>
    `Median ${formatDuration(median)}, mean ${formatDuration(mean)}, 90th percentile ${formatDuration(p90)}`;
  const mark = ({ time }: PartFigures, otherwise?: string): Mark => ({
    warm: true,
    weight: time ? weigh(time[statistic]) : 0,
    text: time ? formatDuration(time[statistic]) : otherwise,
    note: time ? spread(time) : undefined,
  });
  const served = nodes.some(({ time }) => time);
  return {
    nodes: nodes.map((node) => mark(node, served ? '–' : undefined)),
    edges: arcs.map((arc) => mark(arc, '')),
    legend: `${STATISTICS[statistic]} wait on arcs${served ? ' and service in tasks' : ''}, short to long`,
  };
}
