// What becomes of the files that the user drops or picks.
import { parseModel } from '../model.ts';
import { openReference } from './check/panel.ts';
import { h } from './dom.ts';
import type { Session } from './session.ts';
import { openProject } from './workbench/project.ts';

/** A kind of file other than a log. */
interface Opener {
  /** Judges by the file's first kilobyte. */
  accepts(head: string): boolean;
  open(session: Session, file: File): unknown;
}

const openers: Opener[] = [
  {
    accepts: (head) => /^\s*\{[^[]*"kind"\s*:\s*"(net|automaton)"/.test(head),
    open: (session, file) =>
      (session.state.log ?? session.state.opening)
        ? openReference(session, file)
        : session.openModel(file.text().then(parseModel), file.name),
  },
  { accepts: (head) => /<(\w+:)?pnml[\s>]/.test(head), open: openReference },
];

const isProject = (head: string) => /^\s*\{[^[]*"kind"\s*:\s*"project"/.test(head);

/** FileReader honours a byte order mark. A file that cannot be read is left to the log readers, which say so. */
function headOf(file: File): Promise<string> {
  const reader = new FileReader();
  reader.readAsText(file.slice(0, 1024));
  return new Promise((resolve) => (reader.onloadend = () => resolve((reader.result as string | null) ?? '')));
}

/** Opens the logs among the files as one, and then each other file. */
function openFiles(session: Session, files: File[]): void {
  if (files.length === 0) return;
  // At once, so that the state never describes the earlier file as if it were this one.
  const { phase, opening } = session.state;
  if (phase !== 'mining') session.update({ phase: 'reading', readFraction: 0 });
  /** Without a new log, whatever was going on goes on. */
  const resume = () => {
    if (session.state.opening !== opening || session.state.phase !== 'reading') return;
    if (opening) session.update({ phase });
    else session.cancel();
  };
  session.attempt(async () => {
    const heads = await Promise.all(files.map(headOf));
    const project = files.find((_, index) => isProject(heads[index]));
    const kinds = heads.map((head) => (isProject(head) ? undefined : openers.find((opener) => opener.accepts(head))));
    const logs = files.filter((_, index) => !kinds[index] && !isProject(heads[index]));
    if (project) await openProject(session, project, logs, resume);
    // A model that came with the log need not wait for the mining.
    else if (logs.length > 0) void session.open(logs);
    else resume();
    for (const [index, opener] of kinds.entries()) await opener?.open(session, files[index]);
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
