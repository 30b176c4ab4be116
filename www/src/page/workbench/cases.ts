// The list of cases, beside the timeline of one.
import type { CaseQuery, CaseRow, Timeline } from '#core';
import { counted, formatDuration, formatTime } from '../../format.ts';
import { measureText } from '../../words/filters.ts';
import { unitOf } from '../../words/measures.ts';
import { measureControls } from '../breakdown/question.ts';
import { choice, inPortions, note } from '../controls.ts';
import { button, fill, h } from '../dom.ts';
import type { Panel } from '../panel.ts';
import { questionOf } from '../session/question.ts';
import type { View } from '../session/view.ts';
import { Table } from './table.ts';

export const cases: Panel = {
  id: 'cases',
  title: 'Cases',
  place: 'tab',
  ownView: 'List',
  needs: 'none',
  shown: ({ log }) => log !== undefined,
  create(context) {
    const { session, watch } = context;
    const table = new Table(session, 'Cases');
    const detail = h('div', { class: 'timeline stack', tabindex: 0, role: 'group', 'aria-label': 'The chosen case' });
    const [controls, scope] = [h('div', { class: 'row' }), h('p', { class: 'note' })];
    const search = h('input', { type: 'search', placeholder: 'Find a case', 'aria-label': 'Find a case' });

    const measuring = measureControls(context, false);
    let relist: (() => unknown) | undefined;

    watch(['listed'], () => (search.value = ''));
    watch(['question'], () => measuring.hidden || relist?.());
    watch(['filtering', 'listed'], ({ log, filtering, listed }) => {
      if (!log) return;
      const { zone } = log.report;
      const timed = log.report.period !== null;
      const waits = timed && filtering.filters.some(({ rule, invert }) => 'followedBy' in rule && !invert);
      const orders = {
        ...(waits && { wait: 'Longest wait first' }),
        ...(timed && { duration: 'Longest first', start: 'Earliest first' }),
        events: 'Most events first',
        measure: 'By a measure…',
        file: 'As in the file',
      };
      const list = () => {
        const measure = order.value === 'measure' ? questionOf(session.state).measure : undefined;
        measuring.hidden = !measure;
        const query = {
          order: order.value as CaseQuery['order'],
          search: search.value,
          trace: listed?.trace,
          measure,
        };
        fill(detail);
        return table.show<CaseRow>({
          rows: (from, count) =>
            listed?.through
              ? log.call('casesThrough', log.loaded(listed.through.model), listed.through.part, query, from, count)
              : log.call('cases', query, from, count),
          columns: [
            { title: 'Case', value: (row) => row.id },
            measure !== undefined && {
              title: measureText(measure, session.state),
              format: unitOf(measure) === 'time' ? 'duration' : 'number',
              value: (row) => row.value,
            },
            waits && { title: 'Wait', format: 'duration', value: (row) => row.wait },
            timed && { title: 'Duration', format: 'duration', value: (row) => row.duration },
            Boolean(filtering.setup.ends?.length) && { title: 'Ended', value: (row) => (row.running ? 'No' : 'Yes') },
            measure !== 'events' && { title: 'Events', format: 'count', value: (row) => row.events },
            timed && { title: `Start (${zone.name})`, format: 'time', value: (row) => row.start },
            { title: 'Stands for', only: 'file', value: (row) => row.weight },
          ],
          choose: async (row) =>
            fill(detail, ...timeline(row, session.state, await log.call('timeline', row.case), listed?.oddStep)),
          opens: true,
        });
      };
      const order = choice('Order', orders, () => session.attempt(list));
      search.oninput = () => session.attempt(list);
      relist = list;
      fill(controls, search, order);
      const all = button('Show all', () => session.act('listCases'), { class: 'link' });
      fill(scope, listed && `Only the cases ${listed.which}. `, listed && all);
      scope.hidden = !listed;
      return list();
    });
    return h(
      'div',
      { class: 'beside' },
      h('div', { class: 'aside stack' }, controls, measuring, scope, table.element),
      detail,
    );
  },
};

const pairs = (attributes: Timeline['attributes']) => attributes.map(([name, value]) => `${name}: ${value}`);

function timeline(
  { id, weight, start: first }: CaseRow,
  { log, isWorking }: View,
  found?: Timeline,
  oddStep?: number,
): HTMLElement[] {
  if (!found || !log) return [];
  const [{ zone }, format] = [log.report, (duration: number | null) => formatDuration(duration, isWorking)];
  const length = found.events.reduce((length, { end }) => Math.max(length, (end ?? -Infinity) - (first ?? 0)), 0) || 1;
  const body = h('tbody');
  const more = inPortions(body, found.events, (event, index) => {
    const { activity, start, end, wait, service, suspended, running, attributes } = event;
    const track = h('span', { class: 'meter span' });
    if (start !== null && end !== null && first !== null) {
      const { style } = track.appendChild(h('i'));
      style.left = `${(100 * (start - first)) / length}%`;
      style.width = `${(100 * (end - start)) / length}%`;
    }
    const gap = wait !== null && `+${format(wait)}`;
    const lasting = running ? ', still running' : Boolean(service) && `, for ${format(service)}`;
    const paused = suspended > 0 && `, suspended for ${format(suspended)}`;
    const texts = pairs(attributes);
    const few = texts.length <= 4;
    return h(
      'tr',
      { class: index === oddStep && 'odd' },
      h(
        'th',
        { scope: 'row' },
        activity,
        index === oddStep && h('strong', { class: 'warning' }, ' · the surprising step'),
        few
          ? note(texts.join(' · '))
          : h('details', { class: 'note' }, h('summary', {}, counted(texts.length, 'attribute')), texts.join(' · ')),
      ),
      first !== null && h('td', { class: 'number' }, formatTime(start, zone), lasting, paused),
      first !== null && h('td', { class: 'number' }, gap),
      first !== null && h('td', {}, track),
    );
  });
  const titles =
    first === null
      ? ['Activity']
      : [
          'Activity',
          `Time (${zone.name})`,
          isWorking ? 'Working time since the last' : 'Since the last',
          'In the case',
        ];
  const head = titles.map((title, index) => h('th', { scope: 'col', class: index % 3 > 0 && 'number' }, title));
  return [
    h('h2', {}, `Case ${id}`, weight > 1 && `, which stands for ${counted(weight, 'case')}`),
    h('ul', { class: 'chips' }, ...pairs(found.attributes).map((text) => h('li', {}, text))),
    h('table', {}, h('thead', {}, h('tr', {}, ...head)), body),
    more,
    ...(oddStep === found.events.length
      ? [h('p', { class: 'warning' }, 'The surprise is that the case ends here.')]
      : []),
  ];
}
