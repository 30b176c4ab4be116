// What becomes of the files that the user drops or picks.
import { sourceOf } from '../engine/event-log.ts';
import { readModel } from '../engine/models.ts';
import { withModelWorker } from '../engine/pool.ts';
import { migrated } from '../project.ts';
import { h } from './dom.ts';
import type { Session } from './session/session.ts';
import type { Held } from './session/state.ts';

/** Judges by a file's first kilobyte. */
function kindOf(head: string): 'project' | 'saved model' | 'PNML' | 'log' {
  const [, kind] = /^\s*\{[^[]*?"kind"\s*:\s*"(project|net|automaton|petriNet|map)"/.exec(head) ?? [];
  if (kind) return kind === 'project' ? kind : 'saved model';
  return /<(\w+:)?pnml[\s>]/.test(head) ? 'PNML' : 'log';
}

/** FileReader honours a byte order mark. A file that cannot be read is left to the log readers, which say so. */
function headOf(file: File): Promise<string> {
  const reader = new FileReader();
  reader.readAsText(file.slice(0, 1024));
  return new Promise((resolve) => (reader.onloadend = () => resolve((reader.result as string | null) ?? '')));
}

/** The files of the log that is being opened, or else of the open one. */
function logAtHand({ state: { job, source } }: Session) {
  return 'request' in job ? job.request : 'arrival' in job && job.arrival ? job.arrival.request : source;
}

/** Applies a project to the logs that came with it, or else to its own, to the one at hand, or to the next. */
async function openProject(session: Session, file: File, logs: File[], held: Held | undefined, signal: AbortSignal) {
  const source = await sourceOf(file);
  const { project: saved, files: own } = await withModelWorker((worker) => worker.call('readProject', source), signal);
  const project = migrated(held ? { ...saved, held: { ...held, origin: 'opened' }, tab: 'check' } : saved);
  const atHand = logAtHand(session);
  if (logs.length > 0) session.act('open', { files: logs, options: {}, project });
  else if (own) {
    const files = own.map(({ name, blob }) => new File([blob], name));
    session.act('open', { files, options: project.reading, project });
  } else if (atHand)
    session.act('open', { files: atHand.files, options: {}, encoding: atHand.options.encoding, project });
  else session.act('awaitLog', project);
}

/** Opens the logs among the files as one, with the model and the project that came with them. */
function openFiles(session: Session, files: File[]): void {
  if (files.length === 0) return;
  void session.receive(async (signal) => {
    const kinds = (await Promise.all(files.map(headOf))).map(kindOf);
    signal.throwIfAborted();
    const all = (...wanted: typeof kinds) => files.filter((_, index) => wanted.includes(kinds[index]));
    const [logs, projects, models] = [all('log'), all('project'), all('saved model', 'PNML')];
    const several = [projects, models].find((some) => some.length > 1);
    if (several) throw new Error(`Only one of ${several.map(({ name }) => name).join(' and ')} can be open at a time.`);

    if (logs.length > 0 && projects.length === 0) session.act('open', { files: logs, options: {} });
    const held = models[0] && {
      origin: 'opened' as const,
      name: models[0].name,
      model: await readModel(models[0], { signal }),
    };
    if (projects[0]) return openProject(session, projects[0], logs, held, signal);
    // With a log the question is how well it fits, and for a net from another tool whether it is sound.
    if (held) session.act('openModel', held.name, held.model, logAtHand(session) || all('PNML')[0] ? 'check' : 'model');
  });
}

export function filePicker(session: Session): HTMLInputElement {
  const onchange = () => {
    const files = [...(input.files ?? [])];
    input.value = '';
    openFiles(session, files);
  };
  const input = h('input', { type: 'file', id: 'file', class: 'unseen', multiple: true, onchange });
  return input;
}

export function acceptDrops(session: Session, zone: HTMLElement): void {
  const hasFiles = (event: DragEvent) => event.dataTransfer?.types.includes('Files');
  zone.addEventListener('dragover', (event) => {
    if (!hasFiles(event)) return;
    event.preventDefault();
    zone.classList.add('dropping');
  });
  zone.addEventListener('dragleave', () => zone.classList.remove('dropping'));
  zone.addEventListener('drop', (event) => {
    if (!hasFiles(event)) return;
    event.preventDefault();
    zone.classList.remove('dropping');
    openFiles(session, [...(event.dataTransfer?.files ?? [])]);
  });
}
