// Reads the user's files: logs, models and projects.
import { checkModel, checkProject, type Log, readPnml } from '#core';
import type { Model } from '../../model.ts';
import { parseJson } from '../../parse-model.ts';
import { inflate } from '../../platform/inflate.ts';
import type { PackedFile, Project } from '../../project.ts';
import { checkOptions, type ReadOptions } from '../../read/options.ts';
import type { ReadProgress } from '../../read/read-log.ts';
import type { ImportReport } from '../../read/report.ts';
import { sourcesOf } from '../../read/source.ts';
import { textOf } from '../../read/text.ts';
import { unlessChanged } from '../../read/unchanged.ts';
import type { OpenSource, Source } from '../protocol.ts';

export type ReadLog = Log & { report(): ImportReport };

/** A log given in a model's place is told apart by this, before it is read to its end. */
const MOST_MODEL_CHARACTERS = 50_000_000;

async function textIn(file: File, most = Infinity): Promise<string> {
  const [source] = await sourcesOf(file);
  let text = '';
  for await (const piece of textOf(source)) {
    if ((text += piece).length > most) throw new Error(`${file.name} is over ${most / 1e6} MB, too large for a model.`);
  }
  return text.trimStart();
}

async function modelIn(file: File): Promise<Model> {
  const text = await textIn(file, MOST_MODEL_CHARACTERS);
  if (text.startsWith('<')) return readPnml(text);
  if (!text.startsWith('{'))
    throw new Error(`${file.name} is ${text ? 'neither PNML nor a model saved by Traceflock' : 'empty'}.`);
  const saved = parseJson(text, file.name) as Model;
  checkModel(file.name, { ...saved, layout: undefined });
  return saved;
}

const unpack = async ({ name, gzip }: PackedFile) => ({ name: `${name}`, blob: await inflate(gzip).blob() });

/** Checks all of a project before anything is done with it, and unpacks its log. */
async function projectIn(file: File): Promise<{ project: Project; files?: { name: string; blob: Blob }[] }> {
  const saved = parseJson(await textIn(file), file.name) as Project;
  const project = { ...saved, log: { ...saved?.log, files: undefined } };
  checkProject(file.name, project);
  let field = 'reading';
  try {
    checkOptions(project.reading);
    field = 'log.files';
    return {
      project,
      files:
        saved.log.files?.length === 0 ? undefined : saved.log.files && (await Promise.all(saved.log.files.map(unpack))),
    };
  } catch (cause) {
    const problem = field === 'reading' ? (cause as Error).message : 'its log cannot be unpacked.';
    throw new Error(`${file.name} is damaged: ${field}: ${problem}`, { cause });
  }
}

export function fileCalls(open: OpenSource) {
  const reading =
    <T>(read: (file: File) => Promise<T>) =>
    async (source: Source): Promise<T> => {
      const file = await open(source);
      return unlessChanged([file], read(file));
    };
  return {
    async openLog(
      sources: Source[],
      options: ReadOptions,
      onProgress: (progress: ReadProgress) => void,
    ): Promise<ReadLog> {
      const files = await Promise.all(sources.map(open));
      // Most workers never read a log, and start sooner without the readers.
      const { readLog } = await import('../../read/read-log.ts');
      const { log, report } = await unlessChanged(files, readLog(files, options, onProgress));
      return Object.assign(log, { report: () => report });
    },
    readModel: reading(modelIn),
    readProject: reading(projectIn),
  };
}
