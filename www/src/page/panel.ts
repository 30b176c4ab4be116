// The page is made of panels. Each is one file, listed in panels.ts.
import type { Session } from './session.ts';
import type { State } from './state.ts';

export interface Panel {
  id: string;
  /** The name of its tab, or its heading. */
  title: string;
  /**
   * - `tab`: a view of its own
   * - `side`: a section beside the model
   * - `bar`: a strip above every tab
   * - `step`: fills the page, in place of the tabs
   */
  place: 'tab' | 'side' | 'bar' | 'step';
  /** Whether embeds with `ui="compact"` have it too. */
  compact?: boolean;
  shown(state: State): boolean;
  /** CSS, beside the shared rules of page/base.css. */
  styles?: string;
  /** Called when the panel first comes into view. Tabs and bars are made anew for each log. */
  create(context: PanelContext): HTMLElement;
}

/** The keys of the state that a view depends on, or a function that gives the values. */
type Needs = (keyof State)[] | ((state: State) => unknown[]);

export interface PanelContext {
  session: Session;
  /**
   * Calls `render` at first and whenever what it `needs` changes, but only while the panel is in view. `signal` aborts
   * as soon as that call is out of date. A failure is shown to the user. Returns a function that renders again.
   */
  watch(needs: Needs, render: (state: State, signal: AbortSignal) => unknown): () => void;
}

interface Watcher {
  valuesIn(state: State): unknown[];
  /** What the latest rendering was made of. None if it is out of date. */
  values?: unknown[];
  latest?: AbortController;
  render(): void;
}

/** Keeps `frame` filled with a panel and shown while `visible`. */
export function mount(session: Session, panel: Panel, frame: HTMLElement, visible: (state: State) => boolean): void {
  let watchers: Watcher[] = [];
  let content: HTMLElement | undefined;

  const watch: PanelContext['watch'] = (needs, render) => {
    const watcher: Watcher = {
      valuesIn: Array.isArray(needs) ? (state) => needs.map((key) => state[key]) : needs,
      render() {
        watcher.latest?.abort();
        const { signal } = (watcher.latest = new AbortController());
        watcher.values = watcher.valuesIn(session.state);
        session.attempt(() => render(session.state, signal));
      },
    };
    watchers.push(watcher);
    return watcher.render;
  };

  function discard(): void {
    watchers.forEach(({ latest }) => latest?.abort());
    watchers = [];
    content?.remove();
    content = undefined;
  }

  function refresh(changed: (keyof State)[]): void {
    if (changed.includes('log') && (panel.place === 'tab' || panel.place === 'bar')) discard();
    for (const watcher of watchers) {
      if (watcher.valuesIn(session.state).every((value, index) => value === watcher.values?.[index])) continue;
      watcher.values = undefined;
      watcher.latest?.abort();
    }
    frame.hidden = !visible(session.state);
    if (frame.hidden) return;
    if (!content) frame.append((content = panel.create({ session, watch })));
    for (const watcher of watchers) if (!watcher.values) watcher.render();
  }
  session.subscribe(refresh);
  session.lifetime.signal.addEventListener('abort', discard);
  refresh([]);
}
