// Every panel, in the order in which those of one place appear. Of the steps, the first that applies is shown.
import { knowledge } from './automaton/knowledge.ts';
import { next } from './automaton/next.ts';
import { rareArcs } from './automaton/rare-arcs.ts';
import { surprises } from './automaton/surprises.ts';
import { mapping } from './import/mapping.ts';
import { importReport, importSummary } from './import/report.ts';
import { conformance } from './check/panel.ts';
import { detail } from './model/detail.ts';
import { graph } from './model/graph.ts';
import { omitted } from './model/omitted.ts';
import { scores } from './model/scores.ts';
import { search } from './model/search.ts';
import { settings } from './model/settings.ts';
import type { Panel } from './panel.ts';
import { reading } from './reading.ts';
import { welcome } from './welcome.ts';
import { cases } from './workbench/cases.ts';
import { compare } from './workbench/compare.ts';
import { details } from './workbench/details.ts';
import { filterBar } from './workbench/filter-bar.ts';
import { overview } from './workbench/overview.ts';
import { waitingProject } from './workbench/project.ts';
import { replay } from './workbench/replay.ts';
import { time } from './workbench/time.ts';
import { variants } from './workbench/variants.ts';

export const panels: Panel[] = [
  // Steps
  reading,
  mapping,
  welcome,

  // Bars
  importSummary,
  waitingProject,
  filterBar,

  // Tabs
  graph,
  overview,
  variants,
  cases,
  time,
  compare,
  replay,
  conformance,
  surprises,
  importReport,

  // Beside the model
  details,
  scores,
  search,
  detail,
  rareArcs,
  next,
  omitted,
  settings,
  knowledge,
];
