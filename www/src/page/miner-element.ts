// <traceflock-miner>: the whole page, or a model in somebody's documentation. docs/embedding.md lists its attributes.
import { platform } from '#platform';
import type { MineOptions } from '../engine/calls/mine.ts';
import type { EventLog, LogFile } from '../engine/event-log.ts';
import { type Model, parseModel } from '../model.ts';
import type { ReadOptions } from '../read/options.ts';
import { Session } from './session.ts';
import { shell, styles, type Ui } from './shell.ts';

const SOURCES = ['src', 'traces', 'model'];
const READ_OPTIONS = ['case', 'activity', 'time', 'lifecycle'];
const UIS: Ui[] = ['full', 'compact', 'picture'];

export interface MinerElement extends HTMLElement {
  /** The drawn model, with its layout. Setting it draws a saved model. */
  model: Model | undefined;
  /** The open log. */
  readonly log: EventLog | undefined;
  /** Reads and mines a log. */
  open(files: LogFile | LogFile[], options?: ReadOptions): Promise<void>;
  /** Ends the search, and keeps the best so far. */
  stop(): void;
}

/** Does nothing where there is no DOM, or where the element is known already. */
export function defineElement(): void {
  if (typeof customElements === 'undefined' || customElements.get('traceflock-miner')) return;
  const sheet = new CSSStyleSheet();
  sheet.replaceSync(styles);

  class Miner extends HTMLElement implements MinerElement {
    static observedAttributes = [...SOURCES, ...READ_OPTIONS, 'miner', 'preset', 'seed', 'effort', 'detail', 'ui'];
    #session?: Session;
    /** A saved model that was given as a property. */
    #given?: unknown;
    readonly #root = this.attachShadow({ mode: 'open' });
    readonly #sight = new IntersectionObserver(
      (entries) => entries.some((entry) => entry.isIntersecting) && this.#start(),
      { rootMargin: '200px' },
    );

    connectedCallback(): void {
      this.#root.adoptedStyleSheets = [sheet];
      if (this.#session) return;
      this.dataset.state = 'empty';
      if (SOURCES.some((name) => this.hasAttribute(name)) || this.#given) this.#sight.observe(this);
      else this.#start();
    }

    disconnectedCallback(): void {
      // An element that is only being moved keeps its work.
      queueMicrotask(() => this.isConnected || this.#end());
    }

    attributeChangedCallback(name: string, old: string | null, value: string | null): void {
      if (SOURCES.includes(name)) this.#given = undefined;
      const session = this.#session;
      if (!session || old === value) return;
      if (name !== 'detail') return this.#restart();
      session.attempt(() => session.setDetail(this.#detail()));
    }

    get model(): Model | undefined {
      return this.#session?.state.model;
    }

    set model(saved: unknown) {
      this.#given = saved;
      if (this.#session) this.#restart();
    }

    get log(): EventLog | undefined {
      return this.#session?.state.log;
    }

    open(files: LogFile | LogFile[], options?: ReadOptions): Promise<void> {
      return this.#start().open([files].flat(), options);
    }

    stop(): void {
      this.#session?.stop();
    }

    #restart(): void {
      this.#end();
      this.connectedCallback();
    }

    #end(): void {
      this.#sight.disconnect();
      this.#session?.close();
      this.#session = undefined;
      this.#root.replaceChildren();
      this.dataset.state = 'empty';
    }

    #start(): Session {
      this.#sight.disconnect();
      if (this.#session) return this.#session;
      const session = (this.#session = new Session());
      const [src, traces, model] = SOURCES.map((name) => this.getAttribute(name));
      const saved = this.#given ?? model;
      const ui =
        UIS.find((ui) => ui === this.getAttribute('ui')) ?? ((saved ?? src ?? traces) === null ? 'full' : 'compact');
      this.#root.append(shell(session, this, ui));
      this.#report(session, ui);
      try {
        session.setDetail(this.#detail());
        session.update({ options: this.#mineOptions() });
        const given = READ_OPTIONS.filter((name) => this.hasAttribute(name));
        const options = Object.fromEntries(given.map((name) => [name, this.getAttribute(name)]));
        if (saved !== null) void session.openModel(loadModel(saved));
        else if (src !== null) void session.open([src], options);
        else if (traces !== null)
          void session.open([new File([traces.replaceAll(';', '\n')], 'Traces')], { format: 'traces' });
      } catch (error) {
        session.update({ phase: 'error', error: (error as Error).message });
      }
      return session;
    }

    #report(session: Session, ui: Ui): void {
      const fire = (name: string, detail: unknown) =>
        this.dispatchEvent(new CustomEvent(`traceflock-${name}`, { detail, bubbles: true, composed: true }));
      session.subscribe((changed) => {
        const { phase, model, progress, error, opening, selection } = session.state;
        // Only the full interface has the step in which to answer.
        if (phase === 'mapping' && ui !== 'full')
          return session.update({ phase: 'error', error: opening?.problem?.message });
        if (this.#session !== session) return;
        if (changed.includes('phase')) this.dataset.state = phase;
        if (changed.includes('progress') && progress) fire('progress', progress);
        if (changed.includes('model') && model) fire('model', { model });
        if (changed.includes('selection') && selection) fire('select', selection);
        if (changed.includes('error') && error) fire('error', { message: error });
        if (changed.includes('phase')) fire('state', { state: phase });
        if (changed.includes('phase') && phase === 'done' && model) fire('done', { model });
      });
    }

    #number(name: string, rule: string, accepts: (value: number) => boolean): number | undefined {
      const text = this.getAttribute(name);
      if (text === null) return undefined;
      if (!text.trim() || !accepts(Number(text)))
        throw new Error(`The attribute ${name} takes ${rule}, not "${text}".`);
      return Number(text);
    }

    #detail(): number | undefined {
      return this.#number('detail', 'a number from 0 to 1', (value) => value >= 0 && value <= 1);
    }

    #mineOptions(): MineOptions {
      return {
        miner: (this.getAttribute('miner') ?? undefined) as MineOptions['miner'],
        preset: (this.getAttribute('preset') ?? undefined) as MineOptions['preset'],
        seed: this.#number('seed', 'a whole number from 0', (value) => value === value >>> 0),
        effort: this.#number('effort', 'a number above 0', (value) => value > 0 && value < Infinity),
      };
    }
  }
  customElements.define('traceflock-miner', Miner);
}

/** From a value, from JSON text, or from the URL of a file. */
async function loadModel(saved: unknown): Promise<Model> {
  if (typeof saved !== 'string' || saved.trimStart().startsWith('{')) return parseModel(saved);
  const source = await platform.locate(saved);
  return parseModel('blob' in source ? await source.blob.text() : undefined);
}
