// Where the user says when work is done, what ends a case, and who does the work.
import type { AttributeSummary, Calendar } from '#core';
import { WEEKDAYS } from '../../words/time.ts';
import { checklist, choice, findingIn, note } from '../controls.ts';
import { field, h } from '../dom.ts';
import { settingUp } from '../session/filtering.ts';
import type { Session } from '../session/session.ts';
import { resourceOf } from '../session/view.ts';
import { openDialog } from './dialog.ts';

const OFFICE_HOURS: Calendar = { days: [1, 2, 3, 4, 5], hours: ['09:00', '17:00'] };

function holidaysIn(text: string): string[] {
  const days = [...new Set(text.split(/[\s,;]+/).filter(Boolean))].sort();
  const odd = days.find((day) => new Date(day).toJSON() !== `${day}T00:00:00.000Z`);
  if (odd) throw new Error(`"${odd}" is no day such as 2024-12-25.`);
  return days;
}

export function openCalendarDialog(session: Session, parent: HTMLElement): void {
  const { filtering, log, isWorking } = session.state;
  const { days, hours, holidays = [] } = filtering.setup.calendar ?? OFFICE_HOURS;
  const boxes = WEEKDAYS.map((_, index) => h('input', { type: 'checkbox', checked: days.includes(index + 1) }));
  const [opens, closes] = hours.map((time) =>
    h('input', { type: 'time', value: time.padStart(5, '0').replace('24:', '00:'), required: true }),
  );
  const free = h('textarea', { rows: 3, placeholder: '2024-12-25, 2024-12-26' }, holidays.join(', '));
  const [use, end] = [h('button', {}, 'Count working time'), h('button', { formnovalidate: true }, 'Count all time')];
  const content = [
    note('Every duration, wait and filter then leaves out nights, free days and holidays.'),
    h(
      'div',
      { class: 'row spread', role: 'group', 'aria-label': 'Working days' },
      ...boxes.map((box, index) => h('label', { class: 'day' }, box, WEEKDAYS[index])),
    ),
    field('Work begins', opens),
    field('Work ends', closes),
    field('Holidays', free),
    note(`Hours are in ${log?.report.zone.name}. The import report can set another zone.`),
  ];
  openDialog(parent, 'Working hours', content, isWorking ? [use, end] : [use], (verb) => {
    if (verb === end) return session.moveFilters(settingUp({ calendar: undefined }));
    const days = boxes.flatMap((box, index) => (box.checked ? index + 1 : []));
    if (days.length === 0) throw new Error('Tick at least one day.');
    const calendar: Calendar = { days, hours: [opens.value, closes.value], holidays: holidaysIn(free.value) };
    session.moveFilters(settingUp({ calendar }));
  });
}

export async function openEndsDialog(session: Session, parent: HTMLElement): Promise<void> {
  const { log, filtering } = session.state;
  if (!log) return;
  const { activities } = await log.call('overview', 0);
  const all = activities.toSorted((a, b) => b.ends - a.ends).map(({ name, ends }) => ({ value: name, cases: ends }));
  const list = checklist(findingIn(all), filtering.setup.ends);
  const [use, end] = [h('button', {}, 'These end a case'), h('button', {}, 'All have ended')];
  const help = note(
    'A case with none of these is still running, and is kept out of the figures. The numbers are the cases that stop there.',
  );
  openDialog(
    parent,
    'What ends a case?',
    [help, ...list.fields],
    filtering.setup.ends?.length ? [use, end] : [use],
    (verb) => session.moveFilters(settingUp({ ends: verb === end ? [] : list.ticked() })),
  );
}

export function resourceField(session: Session, attributes: AttributeSummary[]): HTMLElement {
  const own = resourceOf(session.state);
  const names = [...new Set([...attributes.map(({ name }) => name), ...(own ? [own] : [])])].sort();
  const select: HTMLSelectElement = choice('People are in', names, () =>
    session.moveFilters(settingUp({ resource: select.value })),
  );
  if (own) select.value = own;
  else select.prepend(Object.assign(h('option', { disabled: true }, 'Choose a column…'), { selected: true }));
  return field('People are in', select);
}
