import { type LogFile, sourceOf } from '../../engine/event-log.ts';
import { type PackedFile, type Project, PROJECT_VERSION } from '../../project.ts';
import { unlessChanged } from '../../read/unchanged.ts';
import { save } from '../dom.ts';
import { fileName } from '../file-name.ts';
import { removesCases } from '../session/filtering.ts';
import type { Session } from '../session/session.ts';
import { detailOf, pickIn } from '../session/view.ts';

/** JavaScript's strings end at about 500 MB. */
const MOST_PACKED_BYTES = 200e6;

export async function saveProject(session: Session, withLog: boolean): Promise<void> {
  const { state } = session;
  const { log, source, name = 'Log', filtering, options, mined, held, tab, hiddenShare, selections } = state;
  if (!log || !source) return;
  const { filters, setup, outcomes } = filtering;
  const front = mined.selection?.front;
  const files = withLog ? await Promise.all(source.files.map(pack)) : undefined;
  const project: Project = {
    kind: 'project',
    version: PROJECT_VERSION,
    reading: source.options,
    filters,
    setup,
    selections,
    breakdown: state.question,
    statistic: state.statistic,
    selected: filters.length > 0 ? outcomes.at(-1)?.size : undefined,
    options,
    tab,
    hiddenShare,
    mapView: state.mapView,
    canvases: state.canvases,
    detail: detailOf(state),
    front: front && { ...front, pick: pickIn(state, front) },
    wholeModel: removesCases(filters) ? mined.allCases?.shown : undefined,
    held: held && { origin: held.origin === 'kept' ? 'kept' : 'opened', name: held.name, model: held.model },
    log: { name, hash: await log.call('fingerprint'), files },
  };
  save(fileName(state, `${withLog ? '-with-log' : ''}.traceflock.json`), `${JSON.stringify(project)}\n`);
  session.act('markSaved', { filters, setup, selections, model: held?.model });
}

async function pack(logFile: LogFile): Promise<PackedFile> {
  const source = await sourceOf(logFile);
  if (!('blob' in source)) throw new Error('The log cannot be read again.');
  const file = new File([source.blob], source.name);
  const packed = await unlessChanged(
    [file],
    new Response(file.stream().pipeThrough(new CompressionStream('gzip'))).blob(),
  );
  if (packed.size > MOST_PACKED_BYTES)
    throw new Error('The log is over 200 MB when packed. Save the project without it.');
  const reader = new FileReader();
  reader.readAsDataURL(packed);
  await new Promise((resolve) => (reader.onloadend = resolve));
  if (reader.error) throw reader.error;
  return { name: file.name, gzip: (reader.result as string).split(',')[1] };
}
