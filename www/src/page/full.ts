// The full interface. Only load-full.ts imports it, so that what is added here costs an embed nothing.
import { knowledge } from './automaton/knowledge.ts';
import { next } from './automaton/next.ts';
import { rareArcs } from './automaton/rare-arcs.ts';
import { surprises } from './automaton/surprises.ts';
import { breakdown } from './breakdown/panel.ts';
import { why } from './breakdown/why.ts';
import { type ExportEntry, exportEntries } from './exports.ts';
import { header } from './header.ts';
import { importCautions } from './import/cautions.ts';
import { confirmation } from './import/confirmation.ts';
import { mapping } from './import/mapping.ts';
import { importReport } from './import/report.ts';
import { conformance } from './check/panel.ts';
import { mapControls, mapTab } from './map/controls.ts';
import { people } from './map/people.ts';
import { currentModel } from './model/current.ts';
import { detail } from './model/detail.ts';
import { graph } from './model/graph.ts';
import { netKnowledge } from './model/knowledge.ts';
import { omitted } from './model/omitted.ts';
import { scores } from './model/scores.ts';
import { search } from './model/search.ts';
import { settings } from './model/settings.ts';
import { acceptDrops } from './open-files.ts';
import { type Panel, placed } from './panel.ts';
import { reading } from './reading.ts';
import type { Session } from './session/session.ts';
import { hasUnsavedWork } from './session/view.ts';
import { shell } from './shell.ts';
import { tabList } from './tab-list.ts';
import { welcome } from './welcome.ts';
import { cases } from './workbench/cases.ts';
import { compare } from './workbench/compare.ts';
import { details } from './workbench/details.ts';
import { filterBar } from './workbench/filter-bar.ts';
import { overview } from './workbench/overview.ts';
import { waitingProject } from './workbench/waiting-project.ts';
import { replay } from './workbench/replay.ts';
import { time } from './workbench/time.ts';
import { variants } from './workbench/variants.ts';

/** In the order in which those of one place appear. Of the steps, the first that applies is shown. */
export const panels: Panel[] = [
  // Steps
  reading,
  mapping,
  confirmation,
  welcome,

  // Bars
  importCautions,
  waitingProject,
  filterBar,

  // Tabs, and the views under them
  currentModel,
  graph,
  mapTab,
  time,
  replay,
  people,
  overview,
  cases,
  variants,
  breakdown,
  why,
  compare,
  conformance,
  surprises,
  importReport,

  // Beside the model or the map
  mapControls,
  details,
  scores,
  search,
  detail,
  rareArcs,
  next,
  omitted,
  settings,
  netKnowledge,
  knowledge,
];

export function fullInterface(session: Session, host: HTMLElement, furtherExports: ExportEntry[]): HTMLElement {
  const byTab = <Key extends 'needs' | 'canvas'>(key: Key) =>
    Object.fromEntries(placed(panels, 'tab').map((tab) => [tab.id, tab[key]]));
  session.act('offerTabs', byTab('needs'), byTab('canvas'));
  const app = shell(session, panels, 'full');
  app.prepend(header(session, host, [...exportEntries, ...furtherExports]), tabList(session, panels));
  acceptDrops(session, app);
  const warn = (event: Event) => hasUnsavedWork(session.state) && event.preventDefault();
  addEventListener('beforeunload', warn, { signal: session.lifetime.signal });
  return app;
}
