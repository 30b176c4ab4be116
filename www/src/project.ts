// The project file, as docs/project-file.md describes it. The core checks it, and this adds what only the page reads.
import type * as core from '#core';
import type { Model } from './model.ts';
import type { ReadOptions } from './read/options.ts';

export const PROJECT_VERSION = 1;

/** A file's content, gzipped and in base64. */
export interface PackedFile {
  name: string;
  gzip: string;
}

export interface Project extends core.Project {
  kind: 'project';
  /** `files` are there only on request. */
  log: core.ProjectLog & { files?: PackedFile[] };
  reading: ReadOptions;
  wholeModel?: Model;
}
