// The entries of the Export menu.
import { standaloneSvg } from '../draw/standalone.ts';
import { diagramOf } from '../draw/model-diagram.ts';
import { exportModel, MODEL_FORMATS, type ModelFormat } from '../engine/export.ts';
import { save } from './dom.ts';
import { copyEmbedCode } from './embed-code.ts';
import type { Session } from './session.ts';
import type { State } from './state.ts';

export interface ExportEntry {
  title: string;
  shown(state: State): boolean;
  run(session: Session): unknown;
}

/** The log's name with another ending. */
export const fileName = ({ name = 'traceflock' }: State, ending: string): string =>
  `${name.replace(/(\.\w{1,7})?(\.gz)?$/i, '')}${ending}`;

const modelFile = (format: ModelFormat): ExportEntry => ({
  title: MODEL_FORMATS[format].title,
  shown: ({ model }) => model !== undefined,
  async run({ state }) {
    const { model, overlay } = state;
    if (!model) return;
    const text =
      format === 'svg' ? standaloneSvg(diagramOf(model), model.layout, overlay) : await exportModel(model, format);
    save(fileName(state, `-model.${format}`), text);
  },
});

export const exportEntries: ExportEntry[] = [
  ...(Object.keys(MODEL_FORMATS) as ModelFormat[]).map(modelFile),
  { title: 'Copy embed code', shown: ({ model }) => model !== undefined, run: copyEmbedCode },
];
