// The figures of a clicked task, arc or gateway, and the ways to the cases behind them.
import type { ModelFigures, Part, PartFigures } from '#core';
import type { DiagramPart } from '../../draw/diagram.ts';
import { diagramOf } from '../../draw/model-diagram.ts';
import { counted, formatCount, formatDuration, formatShare } from '../../format.ts';
import { arcName, bare, type Model, outlineOf, type Step } from '../../model.ts';
import { note } from '../controls.ts';
import { button, type Child, figures, fill, h } from '../dom.ts';
import type { Panel } from '../panel.ts';
import { adding } from '../session/filtering.ts';
import type { Session } from '../session/session.ts';
import { askModel, whyNoAnswer } from './ask-model.ts';

export const details: Panel = {
  id: 'details',
  title: 'Selected',
  place: 'side',
  shown: ({ log, chosen }) => log !== undefined && chosen !== undefined,
  create({ session, watch }) {
    const element = h('div', { class: 'details stack', 'aria-live': 'polite' });
    watch(['chosen', 'filtering'], async (state, signal) => {
      const { shown, chosen } = state;
      const found = await askModel(session, signal, (log, model) => log.call('onModel', model));
      if (!found || !shown || !chosen) return fill(element, note(whyNoAnswer(state)));
      fill(element, ...detailsOf(session, shown, found, chosen));
      element.scrollIntoView({ block: 'nearest' });
    });
    return element;
  },
};

/** The model's part that a part of its diagram stands for. A gateway stands for the arcs that pass through it. */
function partOf(model: Model, steps: Step[], { kind, index }: DiagramPart): { name: string; part: Part } {
  if (kind === 'node' && index < steps.length) return { name: steps[index].name, part: { nodes: [index] } };
  if (kind === 'edge' && index < model.arcs.length)
    return { name: arcName(steps, model.arcs[index]), part: { arcs: [index] } };
  const { nodes, edges } = diagramOf(model);
  if (kind === 'edge') return { name: edges[index].title, part: { arcs: edges[index].carries } };
  const arcs = edges.flatMap(({ from, to, carries }, edge) =>
    from === index || to === index ? (carries ?? edge) : [],
  );
  return { name: nodes[index].title, part: { arcs: [...new Set(arcs)] } };
}

export function detailsOf(session: Session, model: Model, found: ModelFigures, chosen: DiagramPart): Child[] {
  const { steps } = outlineOf(model);
  const { name, part } = partOf(model, steps, chosen);
  const { nodes: [node] = [], arcs = [] } = part;
  const isNode = node !== undefined;
  const own: PartFigures | undefined = isNode ? found.nodes[node] : arcs.length === 1 ? found.arcs[arcs[0]] : undefined;
  const touching = [...model.arcs.keys()].filter((arc) => model.arcs[arc].from === node || model.arcs[arc].to === node);
  const branches = (isNode ? touching : own ? [] : arcs).sort((a, b) => found.arcs[b].count - found.arcs[a].count);
  const branchName = (arc: number) => {
    const { from, to } = model.arcs[arc];
    return !isNode ? arcName(steps, { from, to }) : from === node ? `To ${steps[to].name}` : `From ${steps[from].name}`;
  };
  const cell = (tag: 'th' | 'td', text: string) => h(tag, { class: 'number' }, text);
  const timed = branches.some((arc) => found.arcs[arc].time);
  const rows = branches.map((arc) => {
    const { count, time } = found.arcs[arc];
    return h(
      'tr',
      {},
      h('td', {}, branchName(arc)),
      cell('td', formatCount(count)),
      timed && cell('td', formatDuration(time?.median)),
    );
  });
  const head = h('tr', {}, h('th', {}, 'Arc'), cell('th', 'Times'), timed && cell('th', 'Median wait'));
  const passes = { model: bare(model), part };
  return [
    h('h3', {}, name),
    own &&
      figures(
        ['Cases', formatCount(own.cases)],
        ['Share', formatShare(own.cases / found.cases || 0)],
        ['Times', formatCount(own.count)],
      ),
    Boolean(own?.skipped) &&
      note(`The model demands it ${counted(own?.skipped ?? 0, 'more time')}, in cases that lack it there.`),
    own?.time &&
      figures(
        [isNode ? 'Median time' : 'Median wait', formatDuration(own.time.median)],
        ['Mean', formatDuration(own.time.mean)],
        ['90% within', formatDuration(own.time.p90)],
      ),
    h(
      'div',
      { class: 'row' },
      button('List cases', () => session.act('listCases', { name, model, part })),
      button('Keep', () => session.moveFilters(adding({ passes })), { title: 'Keep the cases that pass here' }),
      button('Remove', () => session.moveFilters(adding({ passes }, true)), {
        title: 'Remove the cases that pass here',
      }),
    ),
    rows.length > 0 && h('table', {}, h('thead', {}, head), h('tbody', {}, ...rows)),
  ];
}
