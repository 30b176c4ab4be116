// Waiting and service times on the model, and the places that cost the most time.
import type { ModelFigures, PartFigures, Spread } from '#core';
import type { DiagramPart, Mark, Overlay } from '../../draw/diagram.ts';
import { timeScale } from '../../draw/scales.ts';
import { counted, formatCount, formatDuration } from '../../format.ts';
import { arcName, mapOf, type Outline, outlineOf } from '../../model.ts';
import { inWorkingTime } from '../../words/time.ts';
import { choice, note } from '../controls.ts';
import { fill, h } from '../dom.ts';
import type { Panel } from '../panel.ts';
import { askModel, whyNoAnswer } from './ask-model.ts';
import { detailsOf, stillRunning } from './details.ts';
import { ModelBeside } from './model-beside.ts';
import { Table } from './table.ts';

const STATISTICS = { median: 'Median', mean: 'Mean', p90: '90th percentile', total: 'Total' };
type Statistic = keyof typeof STATISTICS;
type Timed = Pick<PartFigures, 'time' | 'delay'>;

export const time: Panel = {
  id: 'time',
  title: 'Time',
  place: 'tab',
  under: ['model', 'map'],
  canvas: 'map',
  shown: ({ log }) => Boolean(log?.report.period),
  create(context) {
    const { session, watch } = context;
    const table = new Table(session, 'Bottlenecks');
    const [selected, basis] = [
      h('div', { class: 'details card stack', 'aria-live': 'polite', hidden: true }),
      note(''),
    ];
    let redraw: (() => unknown) | undefined;
    let select: (() => void) | undefined;
    watch(['chosen'], () => select?.());
    const statistic = choice('Statistic', STATISTICS, () => session.attempt(() => redraw?.()));
    const heading = h('div', { class: 'row spread' }, h('h2', {}, 'Bottlenecks'), statistic);
    const beside = new ModelBeside(context, 'time', [heading, basis, table.element, selected], (part) =>
      session.act('choosePart', part),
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
      basis.textContent = basisOf(found, mapOf(model) !== undefined);
      select = () => {
        const part = session.state.chosen;
        selected.hidden = !part;
        if (part) fill(selected, ...detailsOf(session, signal, model, found, part));
        beside.view.highlight(part);
      };
      const rows = bottlenecks(outlineOf(model), found);
      const total = rows.reduce((sum, { delay }) => sum + delay, 0);
      redraw = () => {
        const shown = statistic.value as Statistic;
        beside.show(state, timeMarks(found, shown, state.isWorking));
        return table.show<(typeof rows)[number]>({
          rows,
          columns: [
            { title: 'Where', value: ({ name }) => name },
            { title: 'Timed', format: 'count', value: ({ time }) => time?.count },
            ...(Object.keys(STATISTICS) as Statistic[]).map((key) => ({
              title: STATISTICS[key],
              format: 'duration' as const,
              value: ({ time }: Timed) => time?.[key],
              only: key === shown ? undefined : ('file' as const),
            })),
            { title: 'Share', format: 'share', value: ({ delay }) => delay / total || 0 },
          ],
          choose({ part }) {
            session.act('choosePart', part);
            beside.view.reveal(part);
          },
        });
      };
      await redraw();
      select?.();
    });
    return beside.element;
  },
};

function basisOf({ cases, deviating, nodes }: ModelFigures, onMap: boolean): string {
  const running = nodes.reduce((sum, node) => sum + node.running, 0);
  const basis = onMap
    ? 'The waits between activities that directly follow each other, and the service times, by their share of all that time.'
    : 'Along the model, where parallel branches do not time each other, by their share of the time that held cases up.';
  return [
    basis,
    !onMap &&
      deviating > 0 &&
      `Of ${counted(cases, 'case')}, ${formatCount(deviating)} deviate and are timed only where they agree with the model.`,
    running > 0 && stillRunning(running),
  ]
    .filter(Boolean)
    .join(' ');
}

function bottlenecks({ steps, arcs: ends }: Outline, { nodes, arcs }: ModelFigures) {
  const row = (figures: Timed, name: string, part: DiagramPart) => ({ ...figures, name, part });
  return [
    ...arcs.map((arc, index) => row(arc, arcName(steps, ends[index]), { kind: 'edge', index })),
    ...nodes.map((node, index) => row(node, `Doing ${steps[index].name}`, { kind: 'node', index })),
    ...nodes.map(({ suspended: time }, index) =>
      row({ time, delay: time?.total ?? 0 }, `${steps[index].name} suspended`, { kind: 'node', index }),
    ),
  ]
    .filter(({ time, part, delay }) => time && (part.kind === 'edge' || delay > 0))
    .sort((a, b) => b.delay - a.delay);
}

function timeMarks({ nodes, arcs }: ModelFigures, statistic: Statistic, isWorking: boolean): Overlay {
  const format = (duration: number) => formatDuration(duration, isWorking);
  const weigh = timeScale([...nodes, ...arcs].flatMap(({ time }) => time?.[statistic] ?? []));
  const spread = ({ median, mean, p90 }: Spread) =>
    `Median ${format(median)}, mean ${format(mean)}, 90th percentile ${format(p90)}`;
  const mark = ({ time }: PartFigures, otherwise?: string): Mark => ({
    warm: true,
    weight: time ? weigh(time[statistic]) : 0,
    text: time ? format(time[statistic]) : otherwise,
    note: time ? spread(time) : undefined,
  });
  const served = nodes.some(({ time }) => time);
  return {
    nodes: nodes.map((node) => mark(node, served ? '–' : undefined)),
    edges: arcs.map((arc) => mark(arc, '')),
    legend: `${STATISTICS[statistic]} wait on arcs${served ? ' and service in boxes' : ''}${inWorkingTime(isWorking)}, short to long`,
  };
}
