// Every panel, in the order in which those of one place appear. Of the steps, the first that applies is shown.
import { mapping } from './import/mapping.ts';
import { importReport, importSummary } from './import/report.ts';
import { detail } from './model/detail.ts';
import { graph } from './model/graph.ts';
import { omitted } from './model/omitted.ts';
import { scores } from './model/scores.ts';
import { search } from './model/search.ts';
import { settings } from './model/settings.ts';
import type { Panel } from './panel.ts';
import { reading } from './reading.ts';
import { welcome } from './welcome.ts';

export const panels: Panel[] = [
  // Steps
  reading,
  mapping,
  welcome,

  // Bars
  importSummary,

  // Tabs
  graph,
  importReport,

  // Beside the model
  scores,
  search,
  detail,
  omitted,
  settings,
];
