// A process map as a diagram. Its sliders only hide parts, so no figure ever changes with them.
import type { Durations, Measure } from '#core';
import { counted, formatCount, formatDuration, formatShare } from '../format.ts';
import { type Arc, arcName, boxesOf, type Outline, type ProcessMap } from '../model.ts';
import { inWorkingTime } from '../words/time.ts';
import type { Diagram, DiagramEdge, DiagramNode } from './diagram.ts';
import { countScale, timeScale } from './scales.ts';

export const MEASURES: Record<Measure, string> = {
  events: 'Events',
  cases: 'Cases',
  repetitions: 'Repetitions',
  median: 'Median time',
  mean: 'Mean time',
  total: 'Total time',
};

/** By default a map shows so many activities, and the paths that make this share of their steps, if there is room. */
const [USUAL_ACTIVITIES, USUAL_SHARE, USUAL_PATHS_PER_ACTIVITY] = [30, 0.95, 2.25];

interface Figures {
  count: number;
  cases: number;
  time: Durations | null;
}

export const isTime = (measure: Measure) => measure === 'median' || measure === 'mean' || measure === 'total';

function figureOf({ count, cases, time }: Figures, measure: Measure): number | undefined {
  return isTime(measure) ? time?.[measure] : { events: count, cases, repetitions: count - cases }[measure];
}

const sum = (counts: number[]) => counts.reduce((sum, count) => sum + count, 0);
const stop = (share: number, stops: number) => Math.round(Math.max(0, Math.min(1, share)) * stops);

/** Where a map's sliders stand, each at one of its stops, and what that shows. */
export function cutOf({ activities, paths, view = {} }: ProcessMap, { arcs }: Outline) {
  const levels = activities.map(({ level }) => level).sort((a, b) => a - b);
  const mostLevels = levels.at(-1) ?? 0;
  const usualLevel = Math.max(0, (levels[USUAL_ACTIVITIES] ?? mostLevels + 1) - 1);
  const level = view.activities == null ? usualLevel : stop(view.activities, mostLevels);
  const nodes = [true, true, ...activities.map((activity) => activity.level <= level)];

  const among = [...arcs.keys()].filter((arc) => nodes[arcs[arc].from] && nodes[arcs[arc].to]);
  const [essential, others] = [true, false].map((wanted) =>
    among.filter((arc) => Boolean(paths[arc].essential) === wanted),
  );
  const room = Math.max(0, Math.round(USUAL_PATHS_PER_ACTIVITY * nodes.filter(Boolean).length) - essential.length);
  let lacking = USUAL_SHARE * sum(among.map((arc) => paths[arc].count)) - sum(essential.map((arc) => paths[arc].count));
  const enough = others.filter((arc) => (lacking -= paths[arc].count) + paths[arc].count > 0).length;
  const usual = others.length <= room ? others.length : Math.min(room, enough);
  const extra = view.paths == null ? usual : stop(view.paths, others.length);
  const upTo = (count: number) => new Set([...essential, ...others.slice(0, count)]);
  return {
    nodes,
    arcs: upTo(extra),
    usualArcs: upTo(usual),
    sliders: { activities: { at: level, stops: mostLevels }, paths: { at: extra, stops: others.length } },
  };
}

/** What the sliders hide, in words. */
export function hiddenBy(map: ProcessMap, { nodes, arcs }: ReturnType<typeof cutOf>) {
  const { activities, paths } = map;
  function words(
    counts: number[],
    isShown: (index: number) => boolean,
    [one, many, whole]: string[],
  ): string | undefined {
    const hidden = counts.filter((_, index) => !isShown(index));
    return hidden.length > 0
      ? `${counted(hidden.length, one, many)} hidden, with ${formatShare(sum(hidden) / sum(counts) || 0)} of the ${whole}`
      : undefined;
  }
  return {
    activities: words(
      activities.map(({ events }) => events),
      (index) => nodes[index + 2],
      [...boxesOf(map), 'events'],
    ),
    paths: words(
      paths.map(({ count }) => count),
      (index) => arcs.has(index),
      ['path', 'paths', 'steps'],
    ),
  };
}

export function mapDiagram(map: ProcessMap, outline: Outline): Diagram {
  const { colour: givenColour = 'events', text: givenText = 'events', concurrent = [] } = map.view ?? {};
  const isTimed = map.paths.some(({ wait }) => wait);
  const [colour, text] = [givenColour, givenText].map((measure) =>
    Object.hasOwn(MEASURES, measure) && (isTimed || !isTime(measure)) ? measure : 'events',
  );
  const [cut, isWorking] = [cutOf(map, outline), Boolean(map.calendar)];
  const boxes = map.activities.map(({ events, cases, service }): Figures => ({ count: events, cases, time: service }));
  const arrows = map.paths.map(({ count, cases, wait }): Figures => ({ count, cases, time: wait }));
  const warm = isTime(colour);
  const scaleOf = (parts: Figures[]) =>
    (warm ? timeScale : countScale)(parts.flatMap((part) => figureOf(part, colour) ?? []));
  // Waits and services share a scale, as both are time.
  const [weighBox, weighArrow] = [boxes, arrows].map((own) => scaleOf(warm ? [...boxes, ...arrows] : own));
  const weighFlow = countScale(arrows.map(({ count }) => count));
  const written = (figure?: number) =>
    figure === undefined ? undefined : isTime(text) ? formatDuration(figure, isWorking) : formatCount(figure);
  const told = ({ count, cases, time }: Figures, kind: string) =>
    `${counted(count, 'time')} in ${counted(cases, 'case')}${time ? `, median ${kind} ${formatDuration(time.median, isWorking)}${inWorkingTime(isWorking)}` : ''}`;

  const ends = (['start', 'end'] as const).map((shape, index): DiagramNode => ({
    shape,
    weight: 1,
    title: `${outline.steps[index].name}: ${counted(map.cases, 'case')}`,
  }));
  const nodes = map.activities.map(({ name, running }, index): DiagramNode => ({
    shape: 'activity',
    label: name,
    text: written(figureOf(boxes[index], text)) ?? counted(boxes[index].count, 'time'),
    weight: weighBox(figureOf(boxes[index], colour) ?? 0),
    warm,
    hidden: !cut.nodes[index + 2],
    title: `${name}: ${told(boxes[index], 'time')}${running ? `, ${formatCount(running)} still running` : ''}`,
  }));
  const nodeCount = outline.steps.length;
  const numbers = new Map(map.activities.map(({ name }, index) => [name, index + 2]));
  const key = (from = -1, to = -1) => from * nodeCount + to;
  const sideBySide = new Set(
    concurrent.flatMap(([a, b]) => [key(numbers.get(a), numbers.get(b)), key(numbers.get(b), numbers.get(a))]),
  );
  const atOnce = new Set(
    outline.arcs.flatMap(({ from, to }, arc) => (from !== to && arrows[arc].time?.median === 0 ? key(from, to) : [])),
  );
  const concurrency = ({ from, to }: Arc) =>
    sideBySide.has(key(from, to)) ? 'net' : atOnce.has(key(from, to)) && atOnce.has(key(to, from)) ? 'time' : undefined;
  const edges = outline.arcs.map((arc, index): DiagramEdge => {
    const hidden = !cut.arcs.has(index);
    return {
      from: arc.from,
      to: arc.to,
      text: written(figureOf(arrows[index], text)),
      weight: weighArrow(figureOf(arrows[index], colour) ?? 0),
      flow: weighFlow(arrows[index].count),
      warm,
      hidden,
      needed: cut.usualArcs.has(index),
      concurrent: concurrency(arc),
      title: arcName(outline.steps, arc) + (hidden ? '' : `: ${told(arrows[index], 'wait')}`),
    };
  });
  const [colourName, textName] = [colour, text].map((measure) =>
    isWorking ? MEASURES[measure].replace('time', 'working time') : MEASURES[measure],
  );
  return {
    title: `Process map with ${outline.parts}`,
    nodes: [...ends, ...nodes],
    edges,
    legend: colour === text ? colourName : `Colour: ${colourName.toLowerCase()}. Figures: ${textName.toLowerCase()}`,
    note: Object.values(hiddenBy(map, cut)).filter(Boolean).join('; ') || undefined,
  };
}
