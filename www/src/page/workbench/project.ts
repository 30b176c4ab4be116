// Saving a project, and applying one to its own log or to a newer one.
import { type EventLog, type LogFile, sourceOf } from '../../engine/event-log.ts';
import { laidOut } from '../../engine/export.ts';
import type { Front } from '../../model.ts';
import { button, fill, h, save } from '../dom.ts';
import { fileName } from '../exports.ts';
import type { Panel } from '../panel.ts';
import type { Session } from '../session.ts';
import type { State } from '../state.ts';
import { UNFILTERED } from './filters.ts';
import { pack, type PackedFile, type Project, PROJECT_VERSION, readProject } from './project-file.ts';

export async function saveProject({ state }: Session, withLog: boolean): Promise<void> {
  const { log, source, name = 'Log', filtering, options, front, tab, hiddenShare } = state;
  if (!log || !source) return;
  const files = withLog ? await Promise.all(source.files.map(packLog)) : undefined;
  const project: Project = {
    kind: 'project',
    version: PROJECT_VERSION,
    reading: source.options,
    filters: filtering.filters,
    selected: filtering.filters.length > 0 ? filtering.outcomes.at(-1)?.size : undefined,
    options,
    tab,
    hiddenShare,
    front,
    wholeModel: filtering.wholeModel,
    log: { name, hash: await log.call('fingerprint'), files },
  };
  save(fileName(state, '.traceflock.json'), `${JSON.stringify(project)}\n`);
}

async function packLog(file: LogFile): Promise<PackedFile> {
  const found = await sourceOf(file);
  if (!('blob' in found)) throw new Error('The log cannot be read again.');
  return pack(found.name, found.blob);
}

/**
 * Applies a project to the logs that came with it, or else to its own, to the open one, or to the next. `onIdle` is
 * called if that leaves nothing to read.
 */
export async function openProject(session: Session, file: File, logs: File[], onIdle: () => void): Promise<void> {
  const { cancelled } = session;
  const { project, files } = await file
    .text()
    .then(readProject)
    .catch((error: Error) => {
      onIdle();
      throw error;
    });
  if (cancelled.aborted) return;
  const subject = logs.length > 0 ? logs : (files ?? (session.state.opening ?? session.state.source)?.files);
  session.update({ project });
  if (subject) await session.open(subject, project.reading);
  else if (project.front) await session.openModel(project.front.models[project.front.pick], project.log.name);
  else onIdle();
}

/** Filters a log that has just been read. The saved models hold only for the log that they were mined from. */
export async function restore(log: EventLog, project: Project): Promise<{ patch: Partial<State>; front?: Front }> {
  const { filters, selected, options, front, tab = 'model', hiddenShare } = project;
  const outcomes = await log.call('setFilters', { filters });
  // The hash leaves attributes out, but filters can choose by them.
  const { size } = outcomes[filters.length];
  const sameSize = !selected || (['cases', 'events', 'variants'] as const).every((key) => selected[key] === size[key]);
  const same = sameSize && (await log.call('fingerprint')) === project.log.hash;
  const wholeModel = same && project.wholeModel ? await laidOut(project.wholeModel) : undefined;
  const notice = same
    ? 'The project is as it was saved.'
    : "This is another log, so the project's filters and options were applied to it.";
  return {
    patch: {
      filtering: { ...UNFILTERED, filters, outcomes, wholeModel },
      options,
      tab,
      hiddenShare,
      notice,
      project: undefined,
    },
    front: same ? front : undefined,
  };
}

export const waitingProject: Panel = {
  id: 'project',
  title: 'Project',
  place: 'bar',
  shown: ({ project }) => project !== undefined,
  create({ session, watch }) {
    const text = h('p');
    watch(['project'], ({ project }) =>
      fill(text, `This project is waiting for a log. Open ${project?.log.name}, or a newer one.`),
    );
    const forget = button('Close the project', () => session.update({ project: undefined }));
    return h('div', { class: 'row' }, text, h('label', { class: 'button', for: 'file' }, 'Open a log…'), forget);
  },
};
