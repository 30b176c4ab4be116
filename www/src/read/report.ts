import type { Survey } from '#core';
import { counted, formatCount } from '../format.ts';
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
  preview?: Preview;
}

const REJECTIONS_IN_WARNINGS = 20;

export function importReport(files: ImportReport['files'], rows: Rows, survey: Survey): ImportReport {
  const { count: kept, rejected, rejections, preview } = rows;
  const warnings = [...aboutRejections(rows, files.length > 1), ...rows.warnings, ...aboutEvents(survey)];
  return { files, rows: { read: kept + rejected, kept, rejected }, ...survey, rejections, warnings, preview };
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
  if (ties > 0) yield `${have(ties)} the same time as the event before; the file's order breaks such ties.`;
  if (duplicates > 0) yield `${have(duplicates)} an exact duplicate in the same case; duplicates were kept.`;
  if (pairing.joined > 0)
    yield `${counted(pairing.joined, 'schedule, assign, suspend or resume step')} joined the activity it belongs to.`;
  if (pairing.unfinished > 0)
    yield `${have(pairing.unfinished)} a start or schedule but no complete; unpaired events were kept.`;
  if (pairing.unstarted > 0) yield `${have(pairing.unstarted)} a complete but no start; unpaired events were kept.`;
  if (pairing.unknown > 0)
    yield (
      `${have(pairing.unknown)} a lifecycle value outside the standard (${quotedList(pairing.unknownValues, 5)}); ` +
      'these were kept, one event each.'
    );
}
