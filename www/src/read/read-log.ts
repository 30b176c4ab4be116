// From files to the core's log.
import { Log } from '#core';
import { ForeignFile, ReadError } from './error.ts';
import { finishRows } from './finish.ts';
import { readSource } from './formats/index.ts';
import { checkLimit } from './limits.ts';
import { checkOptions, type ReadOptions } from './options.ts';
import { importReport, type ImportReport } from './report.ts';
import { Rows, type Reading } from './rows.ts';
import { sourcesOf } from './source.ts';

export interface ReadProgress {
  bytes: number;
  total: number;
}

interface ReadResult {
  /** The caller frees it. */
  log: Log;
  report: ImportReport;
}

/** Reads files of any known format as one log. The wasm core must have been initialised. */
export async function readLog(
  files: File[],
  options: ReadOptions = {},
  onProgress: (progress: ReadProgress) => void = () => {},
): Promise<ReadResult> {
  checkOptions(options);
  const rows = new Rows(options);
  const total = files.reduce((sum, file) => sum + file.size, 0);
  try {
    const read = await readFiles(files, { rows, options, onBytes: progressCounter(total, onProgress) });
    onProgress({ bytes: total, total });
    return buildLog(read, rows);
  } catch (error) {
    if (error instanceof ReadError && error.question) error.question.preview ??= rows.preview;
    throw error;
  }
}

/** Reports at most 200 times. */
function progressCounter(total: number, onProgress: (progress: ReadProgress) => void): Reading['onBytes'] {
  let [bytes, reported] = [0, 0];
  return (count) => {
    bytes += count;
    if (bytes - reported < total / 200) return;
    reported = bytes;
    onProgress({ bytes: Math.min(Math.round(bytes), total), total });
  };
}

/** Fills in `reading.rows`, and returns the name and format of each file. */
export async function readFiles(files: File[], reading: Reading): Promise<ImportReport['files']> {
  const read = [];
  let foreign;
  for (const file of files) {
    for (const source of await sourcesOf(file)) {
      if ([reading.options.leaveOut].flat().includes(source.name)) continue;
      try {
        const from = reading.rows.count;
        read.push({ name: source.name, format: await readSource(source, reading) });
        reading.rows.parts.push({ name: source.name, from, to: reading.rows.count });
        reading.rows.checkLimits(source.name);
      } catch (error) {
        if (!(error instanceof ForeignFile && source.bundled)) throw error;
        reading.rows.warnings.add(`${source.name} is not an event log and was passed over.`);
        foreign = error;
      }
    }
  }
  if (read.length === 0) throw foreign ?? new ReadError('No file was given.');
  return read;
}

function buildLog(files: ImportReport['files'], rows: Rows): ReadResult {
  const log = new Log(finishRows(rows));
  try {
    const survey = log.survey();
    checkLimit('The log', 'events in one case', survey.longest, 'Is the right column chosen as the case?');
    return { log, report: importReport(files, rows, survey) };
  } catch (error) {
    log.free();
    if (error instanceof ReadError && rows.preview?.kind === 'table')
      error.question = { option: 'case', choices: rows.preview.columns };
    throw error;
  }
}
