// The figures of a clicked box, arc or gateway, and the ways to the cases behind them.
import type { Bounds, How, ModelFigures, Part, PartFigures, Rule } from '#core';
import type { DiagramPart } from '../../draw/diagram.ts';
import { cutOf } from '../../draw/map-diagram.ts';
import { diagramOf } from '../../draw/model-diagram.ts';
import { counted, formatCount, formatDuration, formatShare } from '../../format.ts';
import { arcName, bare, mapOf, type Model, type Outline, outlineOf } from '../../model.ts';
import { inPortions, note } from '../controls.ts';
import { button, type Child, figures, fill, h } from '../dom.ts';
import type { Panel } from '../panel.ts';
import { adding } from '../session/filtering.ts';
import type { Session } from '../session/session.ts';
import { askModel, whyNoAnswer } from './ask-model.ts';
import { histogram } from './bars.ts';

export const stillRunning = (events: number): string =>
  `${counted(events, 'event is', 'events are')} still running, and not timed.`;

export const details: Panel = {
  id: 'details',
  title: 'Selected',
  place: 'side',
  beside: ['model', 'map'],
  shown: ({ log, chosen }) => log !== undefined && chosen !== undefined,
  create({ session, watch }) {
    const element = h('div', { class: 'details stack', 'aria-live': 'polite' });
    watch(['chosen', 'filtering', 'shown'], async (state, signal) => {
      const { shown, chosen } = state;
      const found = await askModel(session, signal, (log, model) => log.call('onModel', model));
      if (!shown || !chosen) return fill(element);
      if (!found) return fill(element, ...withoutAlignment(session, shown, chosen), note(whyNoAnswer(state)));
      fill(element, ...detailsOf(session, signal, shown, found, chosen));
      element.scrollIntoView({ block: 'nearest' });
    });
    return element;
  },
};

/** The model's part that a part of its diagram stands for. A gateway stands for the arcs that pass through it. */
function partOf(model: Model, { steps, arcs }: Outline, { kind, index }: DiagramPart): { name: string; part: Part } {
  if (kind === 'node' && index < steps.length) return { name: steps[index].name, part: { nodes: [index] } };
  if (kind === 'edge' && index < arcs.length) return { name: arcName(steps, arcs[index]), part: { arcs: [index] } };
  const { nodes, edges } = diagramOf(model);
  if (kind === 'edge') return { name: edges[index].title, part: { arcs: edges[index].carries } };
  const through = edges.flatMap(({ from, to, carries }, edge) =>
    from === index || to === index ? (carries ?? edge) : [],
  );
  return { name: nodes[index].title, part: { arcs: [...new Set(through)] } };
}

/** The filter for the cases that pass a part. It names no model where the log alone can tell. */
function ruleFor(model: Model, { steps }: Outline, part: Part, wait?: Bounds): Rule | undefined {
  const { label, isCopy } = steps[part.nodes?.[0] ?? -1] ?? {};
  if (label !== undefined && !isCopy) return { contains: [label] };
  const map = mapOf(model);
  if (!map) return { passes: { model: bare(model), part: { ...part, how: 'happens' } } };
  if (!part.arcs) return undefined;
  const { from, to } = map.paths[part.arcs[0]];
  if (from === null) return to === null ? { variants: [[]] } : { startsWith: [to] };
  return to === null ? { endsWith: [from] } : { followedBy: { first: from, then: to, directly: true, wait } };
}

function isHidden(model: Model, outline: Outline, { nodes = [], arcs = [] }: Part): boolean {
  const map = mapOf(model);
  const shown = map && cutOf(map, outline).nodes;
  const ends = arcs.flatMap((arc) => [outline.arcs[arc].from, outline.arcs[arc].to]);
  return [...nodes, ...ends].some((node) => shown?.[node] === false);
}

/** The log alone can tell which cases have an activity. */
function withoutAlignment(session: Session, model: Model, { kind, index }: DiagramPart): Child[] {
  const { label } = (kind === 'node' && outlineOf(model).steps[index]) || {};
  return label === undefined
    ? []
    : [h('h3', {}, label), h('div', { class: 'row' }, ...filterButtons(session, { contains: [label] }))];
}

const filterButtons = (session: Session, rule?: Rule): HTMLElement[] =>
  (rule ? ['Keep', 'Remove'] : []).map((verb) =>
    button(verb, () => session.moveFilters(adding(rule as Rule, verb === 'Remove')), {
      title: `${verb} the cases that pass here`,
    }),
  );

export function detailsOf(
  session: Session,
  signal: AbortSignal,
  model: Model,
  found: ModelFigures,
  chosen: DiagramPart,
): Child[] {
  const outline = outlineOf(model);
  const { name, part } = partOf(model, outline, chosen);
  const { nodes: [node] = [], arcs = [] } = part;
  const [isNode, { isWorking }] = [node !== undefined, session.state];
  const own: PartFigures | undefined = isNode ? found.nodes[node] : arcs.length === 1 ? found.arcs[arcs[0]] : undefined;
  const { label, isCopy, context } = outline.steps[node] ?? {};

  const list = (which: string, how?: How) => () =>
    session.act('listCases', {
      which: `${which} ${name}`,
      through: { model: session.state.asked ?? model, part: { ...part, how } },
    });
  const keepWaits = (wait: Bounds) => session.moveFilters(adding(ruleFor(model, outline, part, wait) as Rule));
  const deviation = (count: number | undefined, words: string, meaning: string, onclick: () => void) =>
    Boolean(count) &&
    h(
      'p',
      {},
      button(`${formatCount(count ?? 0)} ${words}`, onclick, { class: 'link' }),
      h('span', { class: 'note' }, ` · ${meaning}`),
    );

  const spread = h('div');
  if (own?.time) {
    session.attempt(async () => {
      const bins = await askModel(session, signal, (log, loaded) => log.call('distribution', loaded, part));
      const choose = mapOf(model) && !isNode ? keepWaits : undefined;
      if (bins && bins.length > 1)
        fill(spread, histogram(bins, { thing: isNode ? 'event' : 'wait', unit: 'time', isWorking, choose }));
    });
  }
  return [
    h('h3', {}, name),
    isHidden(model, outline, part) &&
      note(
        h(
          'span',
          {},
          "The map's sliders hide this. ",
          button('Show all activities', () => session.act('viewMap', { activities: 1 }), { class: 'link' }),
        ),
      ),
    isCopy && note(`One of several boxes for ${label}${context ? `: the one ${context}` : ''}.`),
    session.state.isPassing && h('p', { class: 'warning' }, 'Still searching, so these figures may change.'),
    own &&
      figures(
        ['Cases', formatCount(own.cases)],
        ['Share', formatShare(own.cases / found.cases || 0)],
        [label === undefined ? 'Times' : 'Events', formatCount(own.count)],
      ),
    deviation(
      own?.skipped,
      'skipped',
      'the model demands it there, and the case lacks it',
      list('that skip', 'skipped'),
    ),
    deviation(
      own?.outOfPlace,
      'out of place',
      'it happened where the model has no place for it',
      list('with an out-of-place', 'outOfPlace'),
    ),
    deviation(
      label === undefined ? own?.supposed : 0,
      'not counted',
      'the model has the case go this way, and its events do not',
      list('that deviate at', 'supposed'),
    ),
    own !== undefined && own.running > 0 && note(stillRunning(own.running)),
    own?.suspended &&
      note(
        `${counted(own.suspended.count, 'event was', 'events were')} suspended, and waited ` +
          `${formatDuration(own.suspended.total, isWorking)} in all.`,
      ),
    own?.time &&
      figures(
        [isNode ? 'Median time' : 'Median wait', formatDuration(own.time.median, isWorking)],
        ['Mean', formatDuration(own.time.mean, isWorking)],
        ['90% within', formatDuration(own.time.p90, isWorking)],
      ),
    own?.time && isWorking && note('These count only working time.'),
    spread,
    h(
      'div',
      { class: 'row' },
      button('List cases', list('that pass')),
      ...filterButtons(session, ruleFor(model, outline, part)),
    ),
    (isNode || !own) && branchTable(outline, found, part, isWorking),
  ];
}

const MOST_BRANCHES = 30;

/** The arcs that touch a node, or pass through a gateway. */
function branchTable(
  { steps, arcs: ends }: Outline,
  found: ModelFigures,
  { nodes: [node] = [], arcs }: Part,
  isWorking: boolean,
): Child {
  const touching = () => [...ends.keys()].filter((arc) => ends[arc].from === node || ends[arc].to === node);
  const branches = (arcs ?? touching()).toSorted((a, b) => found.arcs[b].count - found.arcs[a].count);
  const cell = (tag: 'th' | 'td', text: string) => h(tag, { class: 'number' }, text);
  const timed = branches.some((arc) => found.arcs[arc].time);
  const row = (arc: number) => {
    const [{ from, to }, { count, time }] = [ends[arc], found.arcs[arc]];
    const name = arcs ? arcName(steps, ends[arc]) : from === node ? `To ${steps[to].name}` : `From ${steps[from].name}`;
    return h(
      'tr',
      {},
      h('td', {}, name),
      cell('td', formatCount(count)),
      timed && cell('td', formatDuration(time?.median, isWorking)),
    );
  };
  const head = h('tr', {}, h('th', {}, 'Arc'), cell('th', 'Times'), timed && cell('th', 'Median wait'));
  const body = h('tbody');
  const more = inPortions(body, branches, row, MOST_BRANCHES);
  return branches.length > 0 && h('div', {}, h('table', {}, h('thead', {}, head), body), more);
}
