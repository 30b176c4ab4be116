// Functions and objects in a worker, called by their own names and with their own types.
import type { Freeable, Handle } from './protocol.ts';

type Method = (...args: never[]) => unknown;
type Sent<Value> = Value extends Freeable ? Remote<Value> : Value;
type AllSent<Values> = { [At in keyof Values]: Sent<Values[At]> };

/** An object that stays in the worker is passed as its `Remote`. One function may be passed, to hear of progress. */
export type ArgumentsOf<Called> = Called extends (...args: infer Values) => unknown ? AllSent<Values> : never;
export type ResultOf<Called> = Called extends (...args: never[]) => infer Result ? Awaited<Result> : never;

/** The methods that give plain data, and those that give an object to keep. */
export type Asking<Target> = Exclude<Giving<Target, unknown>, Making<Target> | 'free'>;
export type Making<Target> = Giving<Target, Freeable>;

type Giving<Target, Result> = {
  [Name in keyof Target & string]: Target[Name] extends Method
    ? ResultOf<Target[Name]> extends Result
      ? Name
      : never
    : never;
}[keyof Target & string];

/** The way to one worker. */
export interface Line {
  send(name: string, args: unknown[], to: { target?: Handle; keep?: Handle }): Promise<unknown>;
  newHandle(): Handle;
  free(handle: Handle): void;
}

/** Frees what nobody can reach any more, such as the alignments of an earlier check. */
const forgotten = new FinalizationRegistry<[Line, Handle]>(([line, handle]) => line.free(handle));

/** An object in a worker or, without a handle, the worker's own functions. Calls are answered in their order. */
export class Remote<Target> {
  constructor(
    private readonly line: Line,
    readonly handle?: Handle,
    /** Settles once the object is made. Only one that is made over time must be waited for. */
    readonly ready: Promise<unknown> = Promise.resolve(),
  ) {}

  call<Name extends Asking<Target>>(name: Name, ...args: ArgumentsOf<Target[Name]>): Promise<ResultOf<Target[Name]>> {
    return this.line.send(name, args, { target: this.handle }) as Promise<ResultOf<Target[Name]>>;
  }

  /** Leaves the result in the worker, until it is freed or this object is. */
  keep<Name extends Making<Target>>(name: Name, ...args: ArgumentsOf<Target[Name]>): Remote<ResultOf<Target[Name]>> {
    const { line } = this;
    const keep = line.newHandle();
    const ready = line.send(name, args, { target: this.handle, keep });
    ready.catch(() => 'The first call that uses it fails with the same error.');
    const remote = new Remote<ResultOf<Target[Name]>>(line, keep, ready);
    if (this.handle !== undefined) forgotten.register(remote, [line, keep]);
    return remote;
  }

  free(): void {
    if (this.handle !== undefined) this.line.free(this.handle);
  }
}
