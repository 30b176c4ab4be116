// The map with a box for each person: who passes cases to whom, and how long they then wait.
import type { Rule } from '#core';
import type { DiagramPart } from '../../draw/diagram.ts';
import { diagramOf, pictureOf } from '../../draw/model-diagram.ts';
import { peopleMap } from '../../engine/analysis.ts';
import { laidOut } from '../../engine/export.ts';
import type { MapView, Model, ProcessMap } from '../../model.ts';
import { note, refill } from '../controls.ts';
import { button, type Child, fill, h } from '../dom.ts';
import type { Panel } from '../panel.ts';
import { adding, leavesNothing } from '../session/filtering.ts';
import type { Session } from '../session/session.ts';
import { resourceOf } from '../session/view.ts';
import { TabPicture } from '../tab-picture.ts';
import { resourceField } from '../workbench/setup-dialogs.ts';
import { mapSettings } from './controls.ts';

export const people: Panel = {
  id: 'people',
  title: 'People',
  place: 'tab',
  under: ['map'],
  needs: 'map',
  shown: ({ log }) => log !== undefined,
  create({ session, watch }) {
    const [column, selected] = [
      h('div'),
      h('div', { class: 'details card stack', 'aria-live': 'polite', hidden: true }),
    ];
    let view: MapView = session.state.log?.report.period ? { text: 'median' } : {};
    let asked: Promise<ProcessMap | string> | undefined;
    let drawn: (ProcessMap & { for: unknown }) | undefined;
    const picture = new TabPicture(session, 'people', (part) => {
      picture.view.highlight(part);
      selected.hidden = !part;
      if (part && drawn)
        session.attempt(async () => fill(selected, ...(await about(session, drawn as ProcessMap, part))));
    });
    const settings = mapSettings('People', (changes) => {
      view = { ...view, ...changes };
      draw();
    });

    watch(['filtering'], async ({ log, filtering }, signal) => {
      if (!log) return;
      selected.hidden = true;
      asked = leavesNothing(filtering)
        ? Promise.resolve('Without cases there is nothing to draw.')
        : peopleMap(log).catch((error: Error) => error.message);
      const attributes = await log.call('attributes');
      if (!signal.aborted) refill(column, attributes.length > 0 && resourceField(session, attributes));
    });
    const draw = watch(['filtering'], async (state, signal) => {
      const map = await asked;
      signal.throwIfAborted();
      picture.view.say(typeof map === 'string' ? map : '');
      settings.show(typeof map === 'string' ? undefined : map, view, state);
      if (typeof map !== 'object') return picture.draw();
      const { activities } = view;
      const known = drawn?.for === map && drawn.view?.activities === activities ? drawn.layout : undefined;
      const { layout }: Model = known
        ? { ...map, layout: known }
        : await laidOut({ ...map, view: { activities } }, signal);
      drawn = { ...map, layout, view, for: map };
      picture.draw(pictureOf(drawn));
    });
    const help = note(
      'An arrow leads from whoever did one event to whoever did the next. Its time is the wait between them.',
    );
    const aside = h('div', { class: 'aside stack' }, column, help, ...settings.fields, selected);
    return h('div', { class: 'beside slim' }, aside, picture.view.element);
  },
};

/** A box or an arrow in words. Only one between two known people can be a filter. */
async function about(session: Session, map: ProcessMap, { kind, index }: DiagramPart): Promise<Child[]> {
  const [{ log }, name] = [session.state, resourceOf(session.state) ?? ''];
  const { nodes, edges } = diagramOf(map);
  const who = kind === 'node' ? [map.activities[index - 2]?.name] : [map.paths[index].from, map.paths[index].to];
  const isPerson = async (value?: string | null) =>
    value != null && (await log?.call('values', name, value, 2 ** 31))?.rows.some((row) => row.value === value);
  const canFilter = who[0] !== who[1] && (await Promise.all(who.map(isPerson))).every(Boolean);
  const rule: Rule =
    kind === 'node'
      ? { attribute: { name, values: who as string[] } }
      : {
          group: [
            { by: 'handedBy', key: who[0] },
            { by: 'resource', key: who[1] },
          ],
        };
  return [
    h('p', {}, (kind === 'node' ? nodes : edges)[index].title),
    canFilter &&
      h(
        'div',
        {},
        button('Keep these cases', () => session.moveFilters(adding(rule))),
      ),
  ];
}
