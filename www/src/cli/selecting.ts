// The options that choose a log's cases, and say when work is done, what ends a case and who does the work.
import type { Calendar, Filter } from '#core';
import { sourceOf } from '../engine/event-log.ts';
import { withModelWorker } from '../engine/pool.ts';
import { analyse, type EventLog } from '../index.ts';
import { migrated, type Project } from '../project.ts';
import { WEEKDAYS } from '../words/time.ts';
import { type Option, UsageError, type Values } from './command.ts';
import { readFiles, readingOptions } from './reading.ts';
import { warn } from './terminal.ts';

export const selectingOptions: Record<string, Option> = {
  project: { value: 'FILE', help: 'Take the filters, settings and question of a project; other options replace them' },
  selection: { value: 'NAME', help: 'Take the filters that the project has saved under this name' },
  filter: {
    value: 'JSON',
    multiple: true,
    help: 'A further filter, such as {"rule":{"contains":["Pay"]}}; may be repeated',
  },
  calendar: { value: 'HOURS', help: 'Count only working time, such as "Mon-Fri 09:00-17:00"; or "none"' },
  holiday: { value: 'DAY', multiple: true, help: 'A day without work, such as 2024-12-25; may be repeated' },
  ends: { value: 'ACTIVITY', multiple: true, help: 'An activity that ends a case; may be repeated' },
  resource: { value: 'ATTRIBUTE', help: 'The attribute that says who did an event' },
  ...readingOptions,
};

export function jsonOf<Value>(name: string, text: string): Value {
  try {
    return JSON.parse(text);
  } catch {
    throw new UsageError(`--${name} is not valid JSON: ${text}`);
  }
}

function calendarOf(text: string): Calendar {
  const [, names = '', opens, closes] =
    /^(.+?)\s+(\d\d?:\d\d)-(\d\d?:\d\d)$/.exec(text.trim().replaceAll('–', '-')) ?? [];
  const days = names.split(/\s*,\s*/).flatMap((part) => {
    const numbers = part
      .split('-')
      .map((name) => WEEKDAYS.findIndex((day) => day.toLowerCase() === name.toLowerCase()));
    if (numbers.includes(-1) || numbers.length > 2)
      throw new UsageError(`--calendar takes days and hours such as "Mon-Thu,Sat 09:00-17:00", not "${text}".`);
    const [first, last = first] = numbers;
    return Array.from({ length: ((last - first + 7) % 7) + 1 }, (_, step) => ((first + step) % 7) + 1);
  });
  return { days, hours: [opens, closes] };
}

export async function projectOf({ project: path }: Values): Promise<Project | undefined> {
  const source = typeof path === 'string' && (await sourceOf(path));
  return source ? migrated((await withModelWorker((worker) => worker.call('readProject', source))).project) : undefined;
}

export function savedFilters(project: Project | undefined, name: string): Filter[] {
  const { selections = [] } = project ?? {};
  const found = selections.find((selection) => selection.name === name);
  if (found) return found.filters;
  const names = selections.map(({ name }) => `"${name}"`).join(', ') || 'none';
  throw new UsageError(
    project ? `The project has no selection "${name}". It has ${names}.` : 'A selection needs --project.',
  );
}

/** Reads the log, and applies the options. */
export async function openSelected(paths: string[], values: Values, project?: Project): Promise<EventLog> {
  const { selection, calendar: hours, holiday, ends, resource } = values as Record<string, never>;
  const saved = project?.setup ?? {};
  const calendar = hours === undefined ? saved.calendar : hours === 'none' ? undefined : calendarOf(hours);
  if (holiday && !calendar) throw new UsageError('--holiday needs --calendar.');
  const filters = [
    ...(selection === undefined ? (project?.filters ?? []) : savedFilters(project, selection)),
    ...((values.filter as string[] | undefined) ?? []).map((text) => jsonOf<Filter>('filter', text)),
  ];
  // A saved encoding, or a yes to losing rows, was about another file.
  const log = await readFiles(paths, values, { ...project?.reading, encoding: undefined, badRows: undefined });
  log.report.warnings.forEach((warning) => warn(`Warning: ${warning}`));
  const workbench = analyse(log);
  if (calendar) await workbench.calendar({ ...calendar, holidays: holiday ?? calendar.holidays });
  if (ends ?? saved.ends?.length) await workbench.ends(ends ?? saved.ends);
  if (resource ?? saved.resource) await workbench.resource(resource ?? saved.resource);
  const outcomes = filters.length > 0 ? await workbench.filter(filters) : [];
  for (const name of new Set(outcomes.flatMap(({ unknown }) => unknown)))
    warn(`Warning: The filters ask for "${name}", which this log does not have.`);
  return log;
}
