// The project file, as docs/project-file.md describes it. The core checks it, and this adds what only the page reads.
import type * as core from '#core';
import { fitOf, type Model } from './model.ts';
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

/** A filter on a model without a `fit` was saved when a part meant what the alignments do there. It keeps its cases. */
export function migrated(project: Project): Project {
  const filters = project.filters.map((filter): core.Filter => {
    if (!('passes' in filter.rule)) return filter;
    const { model, part } = filter.rule.passes;
    if (fitOf(model) || part.how) return filter;
    return { ...filter, rule: { passes: { model, part: { ...part, how: 'aligned' } } } };
  });
  return { ...project, filters };
}
