// Reading event logs. For a bundle without XLSX and Parquet, import `logReader` from read-log.ts instead.
import { parquet } from './formats/parquet.ts';
import { xlsx } from './formats/xlsx.ts';
import { logReader } from './read-log.ts';

/** Reads files of any known format as one log. The wasm core must have been initialised. */
export const readLog = logReader([xlsx, parquet]);

export { ReadError, type Question } from './error.ts';
export type { Mapping, Preview, ReadOptions } from './options.ts';
export type { ReadProgress, ReadResult } from './read-log.ts';
export type { ImportReport } from './report.ts';
export type { Rejection } from './rows.ts';
export type { LogFile } from './source.ts';
