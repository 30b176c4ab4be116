// The panels of an embed. They come with the script; all others are in full.ts, which is loaded when it is needed.
import { rareArcs } from './automaton/rare-arcs.ts';
import { importCautions } from './import/cautions.ts';
import { detail } from './model/detail.ts';
import { graph } from './model/graph.ts';
import { omitted } from './model/omitted.ts';
import { scores } from './model/scores.ts';
import type { Panel } from './panel.ts';
import { reading } from './reading.ts';

export const picturePanels: Panel[] = [reading, graph];

export const compactPanels: Panel[] = [...picturePanels, importCautions, scores, detail, rareArcs, omitted];
