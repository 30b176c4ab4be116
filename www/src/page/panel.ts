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
  /** Called once, when the panel first comes into view. */
  create(context: PanelContext): HTMLElement;
}

export interface PanelContext {
  session: Session;
  /**
   * Calls `render` at first and whenever one of `keys` changes, but only while the panel is in view. `signal` aborts
   * when a later call overtakes this one. A failure is shown to the user.
   */
  watch(keys: (keyof State)[], render: (state: State, signal: AbortSignal) => unknown): void;
}

/** Keeps `frame` filled with a panel and shown while `visible`. */
export function mount(session: Session, panel: Panel, frame: HTMLElement, visible: (state: State) => boolean): void {
  const watchers: { keys: (keyof State)[]; stale: boolean; render(): void }[] = [];
  let created = false;

  const watch: PanelContext['watch'] = (keys, render) => {
    let latest: AbortController | undefined;
    const run = () => {
      latest?.abort();
      const { signal } = (latest = new AbortController());
      session.attempt(() => render(session.state, signal));
    };
    watchers.push({ keys, stale: true, render: run });
  };

  function refresh(changed: (keyof State)[]): void {
    for (const watcher of watchers) watcher.stale ||= watcher.keys.some((key) => changed.includes(key));
    frame.hidden = !visible(session.state);
    if (frame.hidden) return;
    if (!created) {
      created = true;
      frame.append(panel.create({ session, watch }));
    }
    for (const watcher of watchers) {
      if (!watcher.stale) continue;
      watcher.stale = false;
      watcher.render();
    }
  }
  session.subscribe(refresh);
  refresh([]);
}
