// The project file, as docs/project-file.md describes it.
import type { Filter, Size } from '../../engine/analysis-types.ts';
import type { MineOptions } from '../../engine/calls/mine.ts';
import { withModelWorker } from '../../engine/pool.ts';
import { type Front, type Model, parseModel } from '../../model.ts';
import { inflate } from '../../platform/browser.ts';
import type { ReadOptions } from '../../read/options.ts';
import { filterText } from './filter-text.ts';

export const PROJECT_VERSION = 1;

export interface Project {
  kind: 'project';
  version: number;
  /** `files` are there only on request. */
  log: { name: string; hash: string; files?: PackedFile[] };
  reading: ReadOptions;
  filters: Filter[];
  /** What they left. */
  selected?: Size;
  options: MineOptions;
  front?: Front;
  wholeModel?: Model;
  tab?: string;
  hiddenShare?: number;
}

/** A file's content, gzipped and in base64. */
export interface PackedFile {
  name: string;
  gzip: string;
}

/** JavaScript's strings end at about 500 MB. */
const MOST_PACKED_BYTES = 200e6;

export async function pack(name: string, content: Blob): Promise<PackedFile> {
  const packed = await new Response(content.stream().pipeThrough(new CompressionStream('gzip'))).blob();
  if (packed.size > MOST_PACKED_BYTES)
    throw new Error('The log is over 200 MB when packed. Save the project without it.');
  const reader = new FileReader();
  reader.readAsDataURL(packed);
  await new Promise((resolve) => (reader.onloadend = resolve));
  if (reader.error) throw reader.error;
  return { name, gzip: (reader.result as string).split(',')[1] };
}

async function unpack({ name, gzip }: PackedFile): Promise<File> {
  return new File(
    [
      await inflate(gzip)
        .blob()
        .catch(() => Promise.reject(new Error('its log cannot be unpacked'))),
    ],
    name,
  );
}

/** Checks all of a project before anything is done with it, and unpacks its log. */
export async function readProject(text: string): Promise<{ project: Project; files?: File[] }> {
  const damaged = (cause: unknown) => new Error(`The project file is damaged: ${(cause as Error).message}`, { cause });
  let project: Project;
  try {
    project = JSON.parse(text);
  } catch (cause) {
    throw new Error('The project file is cut off or is not JSON.', { cause });
  }
  if (project.version > PROJECT_VERSION) {
    throw new Error(
      `The project was saved by a newer Traceflock (format ${project.version}; this one reads ${PROJECT_VERSION}).`,
    );
  }
  try {
    const { version, log, reading, filters, options, front, wholeModel } = project;
    const whole = [
      Number.isInteger(version),
      typeof log?.hash === 'string',
      typeof log?.name === 'string',
      reading,
      filters,
      options,
    ];
    if (!whole.every(Boolean)) throw new Error('it lacks its version, log, reading, filters or options');
    await withModelWorker(({ call }) => call('checkSettings', { reading, filters, options }));
    filters.forEach(filterText);
    if (front && !front.models?.[front.pick]) throw new Error('its front lacks the chosen model');
    front?.models.forEach(parseModel);
    if (wholeModel) parseModel(wholeModel);
    return { project, files: log.files && (await Promise.all(log.files.map(unpack))) };
  } catch (cause) {
    throw damaged(cause);
  }
}
