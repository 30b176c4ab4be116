// <traceflock-miner>: the whole page, or a model in somebody's documentation. docs/embedding.md lists its attributes.
import type { MineOptions } from '#core';
import { loadFull } from '#full';
import { platform } from '#platform';
import type { EventLog, LogFile } from '../engine/event-log.ts';
import type { Model } from '../model.ts';
import { parseModel, parseNamedModel } from '../parse-model.ts';
import type { ReadOptions } from '../read/options.ts';
import type { ExportEntry } from './exports.ts';
import type { Panel } from './panel.ts';
import { Session } from './session/session.ts';
import { shell, stylesOf, type Ui } from './shell.ts';
import { compactPanels, picturePanels } from './viewer.ts';

const SOURCES = ['src', 'traces', 'model'];
const READ_OPTIONS = ['case', 'activity', 'time', 'lifecycle', 'time-zone', 'object-type', 'bad-rows'];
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
export function defineElement(furtherExports: ExportEntry[] = []): void {
  if (typeof customElements === 'undefined' || customElements.get('traceflock-miner')) return;
  const sheets = new Map<Panel[], CSSStyleSheet>();
  function sheetFor(panels: Panel[]): CSSStyleSheet {
    const sheet = sheets.get(panels) ?? new CSSStyleSheet();
    if (!sheets.has(panels)) sheet.replaceSync(stylesOf(panels));
    sheets.set(panels, sheet);
    return sheet;
  }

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
      if (this.#session) return;
      this.#root.adoptedStyleSheets = [sheetFor(compactPanels)];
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
      session.attempt(() => session.act('setDefaultDetail', this.#detail()));
    }

    get model(): Model | undefined {
      return this.#session?.state.shown;
    }

    set model(saved: unknown) {
      this.#given = saved;
      if (this.#session) this.#restart();
    }

    get log(): EventLog | undefined {
      return this.#session?.state.log;
    }

    async open(files: LogFile | LogFile[], options: ReadOptions = {}): Promise<void> {
      const session = this.#start();
      session.act('open', { files: [files].flat(), options, outright: true });
      await session.until(({ phase }) => !['reading', 'mining', 'counting'].includes(phase));
    }

    stop(): void {
      this.#session?.act('stop');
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
      const [src, traces, model] = SOURCES.map((name) => this.getAttribute(name));
      const saved = this.#given ?? model;
      const ui =
        UIS.find((ui) => ui === this.getAttribute('ui')) ?? ((saved ?? src ?? traces) === null ? 'full' : 'compact');
      const session = (this.#session = new Session({ asks: ui === 'full' }));
      if (ui === 'full') void this.#showAll(session);
      else this.#root.append(shell(session, ui === 'compact' ? compactPanels : picturePanels, ui));
      this.#report(session);
      try {
        session.act('setDefaultDetail', this.#detail());
        session.act('configure', this.#mineOptions());
        const given = READ_OPTIONS.filter((name) => this.hasAttribute(name));
        const camelCase = (name: string) => name.replace(/-./, (dash) => dash[1].toUpperCase());
        const options = Object.fromEntries(given.map((name) => [camelCase(name), this.getAttribute(name)]));
        if (saved !== null) void session.receive((signal) => openSaved(session, saved, signal));
        else if (src !== null) session.act('open', { files: [src], options });
        else if (traces !== null) {
          const files = [new File([traces.replaceAll(';', '\n')], 'Traces')];
          session.act('open', { files, options: { format: 'traces' } });
        }
      } catch (error) {
        session.act('refuse', (error as Error).message);
      }
      return session;
    }

    /** If the rest of the interface cannot be loaded, a saved model is still drawn. */
    async #showAll(session: Session): Promise<void> {
      const full = await loadFull().catch((error: Error) => session.act('complain', error.message));
      if (this.#session !== session) return;
      if (!full) return this.#root.append(shell(session, compactPanels, 'compact'));
      this.#root.adoptedStyleSheets = [sheetFor(full.panels)];
      this.#root.append(full.fullInterface(session, this, furtherExports));
    }

    #report(session: Session): void {
      const fire = (name: string, detail: unknown) =>
        this.#session === session &&
        this.dispatchEvent(new CustomEvent(`traceflock-${name}`, { detail, bubbles: true, composed: true }));
      session.subscribe((changed, { phase, shown: model, progress, error, chosen }) => {
        if (changed.includes('phase') && this.#session === session) this.dataset.state = phase;
        if (changed.includes('progress') && progress) fire('progress', progress);
        if (changed.includes('shown') && model) fire('model', { model });
        if (changed.includes('chosen') && chosen) fire('select', chosen);
        if (changed.includes('error') && error) fire('error', { message: error.message });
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
async function openSaved(session: Session, saved: unknown, signal: AbortSignal): Promise<void> {
  if (typeof saved !== 'string' || saved.trimStart().startsWith('{'))
    return session.act('openModel', 'Saved model', parseModel(saved), 'model');
  const source = await platform.locate(saved, signal);
  if ('blob' in source)
    session.act('openModel', source.name, parseNamedModel(await source.blob.text(), source.name), 'model');
}
