// Reading event logs.
export { readLog } from './read-log.ts';
export { ReadError, type Question } from './error.ts';
export type { Mapping, Preview, ReadOptions } from './options.ts';
export type { ReadProgress, ReadResult } from './read-log.ts';
export type { ImportReport } from './report.ts';
export type { Rejection } from './rows.ts';
export type { LogFile } from './source.ts';
