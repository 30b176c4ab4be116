// The page is made of panels. Each is one file, listed in viewer.ts or, if only the full interface has it, in full.ts.
import type { Canvas } from '#core';
import { Latest } from '../latest.ts';
import type { Session } from './session/session.ts';
import type { Need } from './session/state.ts';
import type { View } from './session/view.ts';

export interface Panel {
  id: string;
  /** The name of its tab, or its heading. */
  title: string;
  /**
   * - `tab`: a view of its own
   * - `side`: a section beside the model
   * - `bar`: a strip above every tab
   * - `corner`: beside the names of the tabs
   * - `step`: fills the page, in place of the tabs
   */
  place: 'tab' | 'side' | 'bar' | 'corner' | 'step';
  /** For a tab. The default is `picture`. A change of filters starts a search only if the open tab needs a model. */
  needs?: Need;
  /** For a tab that can paint the model or the map: which it begins with. */
  canvas?: Canvas;
  /**
   * For a view that has no tab of its own: the tabs that offer it. Under both the model's and the map's, it paints the
   * one that it is opened from. Under none, something else leads to it.
   */
  under?: string[];
  /** For a tab that offers other views: what its own is called beside them. */
  ownView?: string;
  /** For a side section: the tabs that have it. The default is the model's. */
  beside?: string[];
  shown(state: View): boolean;
  /** CSS, beside the shared rules of page/base.css. */
  styles?: string;
  /** Called when the panel first comes into view. Tabs and bars are made anew for each log. */
  create(context: PanelContext): HTMLElement;
}

/** The keys of the state that a view depends on, or a function that gives the values. */
type Inputs = (keyof View)[] | ((state: View) => unknown[]);

export interface PanelContext {
  session: Session;
  /**
   * Calls `render` at first and whenever its `inputs` change, but only while the panel is in view. `signal` aborts
   * as soon as that call is out of date. A failure is shown to the user. Returns a function that renders again.
   */
  watch(inputs: Inputs, render: (state: View, signal: AbortSignal) => unknown): () => void;
}

interface Watcher {
  valuesIn(state: View): unknown[];
  /** What the latest rendering was made of. None if it is out of date. */
  values?: unknown[];
  latest: Latest;
  render(): void;
}

export const placed = (panels: Panel[], place: Panel['place']): Panel[] =>
  panels.filter((panel) => panel.place === place);

/** The step that fills the page, or else the open tab. */
export function inFront(panels: Panel[], state: View): Panel {
  const tabs = placed(panels, 'tab');
  const step = placed(panels, 'step').find((step) => step.shown(state));
  return step ?? tabs.find((tab) => tab.id === state.tab && tab.shown(state)) ?? tabs[0];
}

/** Keeps `frame` filled with a panel and shown while `visible`, and returns it. */
export function mount(
  session: Session,
  panel: Panel,
  frame: HTMLElement,
  visible: (state: View) => boolean,
): HTMLElement {
  let watchers: Watcher[] = [];
  let content: HTMLElement | undefined;

  const watch: PanelContext['watch'] = (inputs, render) => {
    const watcher: Watcher = {
      valuesIn: Array.isArray(inputs) ? (state) => inputs.map((key) => state[key]) : inputs,
      latest: new Latest(),
      render() {
        const signal = watcher.latest.next();
        watcher.values = watcher.valuesIn(session.state);
        session.attempt(() => render(session.state, signal));
      },
    };
    watchers.push(watcher);
    return watcher.render;
  };

  function discard(): void {
    watchers.forEach(({ latest }) => latest.next());
    watchers = [];
    content?.remove();
    content = undefined;
  }

  function refresh(changed: (keyof View)[]): void {
    if (session.lifetime.signal.aborted) return discard();
    if (changed.includes('log') && (panel.place === 'tab' || panel.place === 'bar')) discard();
    for (const watcher of watchers) {
      if (watcher.valuesIn(session.state).every((value, index) => value === watcher.values?.[index])) continue;
      watcher.values = undefined;
      watcher.latest.next();
    }
    frame.hidden = !visible(session.state);
    if (frame.hidden) return;
    if (!content) frame.append((content = panel.create({ session, watch })));
    for (const watcher of watchers) if (!watcher.values) watcher.render();
  }
  session.subscribe(refresh);
  refresh([]);
  frame.dataset.panel = panel.id;
  return frame;
}
