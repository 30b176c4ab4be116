import type { Survey } from '#core';
import { counted, formatCount, formatDate } from '../format.ts';
import { quoted, quotedList } from './error.ts';
import type { Preview } from './options.ts';
import { describeRejection, type Rejection, type Rows } from './rows.ts';

/** What became of the files. `read` = `kept` + `rejected`. */
export interface ImportReport extends Survey {
  files: { name: string; format: string }[];
  rows: { read: number; kept: number; rejected: number };
  /** The first 100,000. */
  rejections: Rejection[];
  /** Whatever the user should know before trusting a model, as sentences. */
  warnings: string[];
  /** The activities as the files name them. */
  activityNames: string[];
  /** Those that bear on results, without the single rows. */
  cautions: string[];
  /** The columns, the zone and the period, in one line. */
  summary: string;
  preview?: Preview;
}

const REJECTIONS_IN_WARNINGS = 20;

export function importReport(files: ImportReport['files'], rows: Rows, survey: Survey): ImportReport {
  const { count: kept, rejected, rejections, preview } = rows;
  const [loss, ...lost] = aboutRejections(rows, files.length > 1);
  const cautions = [...(loss ? [loss] : []), ...rows.warnings, ...aboutEvents(survey)];
  const warnings = cautions.toSpliced(1, 0, ...lost);
  const counts = { read: kept + rejected, kept, rejected };
  const said = { warnings, cautions, summary: summary(rows, survey) };
  return { files, rows: counts, ...survey, rejections, activityNames: rows.activities.values, ...said, preview };
}

function summary({ preview, options, starts, ends, pairs }: Rows, { period, zone }: Survey): string {
  const { mapping, sorting, steps, objectType, kind } = preview ?? {};
  const own = (names?: string[]) => names?.filter((name) => !name.startsWith('traceflock:'));
  const parts = {
    Case: objectType ? [objectType] : kind === 'table' ? own(mapping?.case) : [kind ? 'trace' : 'line'],
    Activity: mapping?.activity,
    Steps: steps?.length ? [steps.join(', ')] : [],
    Start: mapping?.start,
    [mapping?.start.length ? 'End' : 'Time']: mapping?.time,
    Lifecycle: pairs ? mapping?.transition : [],
    Sorting: own(sorting),
  };
  const named = Object.entries(parts).flatMap(([part, names]) =>
    names?.length ? `${part}: ${names.join(' + ')}` : [],
  );
  if (!period) return [...named, 'No times'].join(' · ');
  const unzoned = !options.timeZone && starts.offsets.length + ends.offsets.length === 2;
  const days = period.map((time) => formatDate(time, zone)).join(' to ');
  return [...named, `Zone: ${unzoned ? 'none given, taken as UTC' : zone.name}`, days].join(' · ');
}

function* aboutRejections({ count, rejected, rejections }: Rows, nameFiles: boolean): Iterable<string> {
  if (rejected === 0) return;
  yield `Of ${counted(count + rejected, 'row')} read, ${formatCount(count)} kept and ${formatCount(rejected)} rejected.`;
  for (const rejection of rejections.slice(0, REJECTIONS_IN_WARNINGS))
    yield `Rejected ${nameFiles ? `${rejection.file}, ` : ''}${describeRejection(rejection)}.`;
  if (rejected > REJECTIONS_IN_WARNINGS) yield `Rejected ${counted(rejected - REJECTIONS_IN_WARNINGS, 'more row')}.`;
}

function* aboutEvents(survey: Survey): Iterable<string> {
  const { pairing, firstPlaceholder, untimed, backwards, duplicates, ties } = survey;
  const have = (count: number): string => counted(count, 'event has', 'events have');
  if (survey.cases === 0) yield 'The log has no cases.';
  if (firstPlaceholder) {
    const [name, time] = firstPlaceholder;
    yield (
      `${have(survey.placeholders)} what looks like a placeholder date, first ` +
      `${new Date(time).toISOString().split('T')[0]} in case ${quoted(name)}. ` +
      'Such dates put events out of order and show waits of decades.'
    );
  }
  if (untimed > 0 && survey.period) yield `${have(untimed)} no time.`;
  if (backwards > 0) yield `${have(backwards)} an earlier time than the event before; the file's order was kept.`;
  if (survey.newestFirst && ties > 0) yield 'The file runs newest first, so it was read from its end.';
  if (ties > 0) yield `${have(ties)} the same time as the event before; the file's order breaks such ties.`;
  if (duplicates > 0) yield `${have(duplicates)} an exact duplicate in the same case; duplicates were kept.`;
  if (pairing.abandoned > 0)
    yield `${counted(pairing.abandoned, 'row')} of skipped, withdrawn or aborted work did not count as performed.`;
  if (survey.running > 0)
    yield `${have(survey.running)} begun but not ended; such unpaired events count as running, with no service time.`;
  if (pairing.unstarted > 0) yield `${have(pairing.unstarted)} a complete but no start; unpaired events were kept.`;
  if (pairing.unknown > 0)
    yield (
      `${have(pairing.unknown)} a lifecycle value outside the standard (${quotedList(pairing.unknownValues, 5)}); ` +
      'these were kept, one event each. The reading options can name your own words for start and end.'
    );
}
