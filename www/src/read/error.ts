import type { Preview, ReadOptions } from './options.ts';

/** One way to settle a question. */
export interface Answer {
  label: string;
  /** What the file would then give. */
  example?: string;
  /** To be added to the reading's options. */
  options: ReadOptions;
}

/** What the user must decide before the file can be read. */
export interface Question {
  /** The option that settles it. */
  option: keyof ReadOptions;
  /** Its likely values. */
  choices: string[];
  /** For each choice, a piece of the file as it would then read. */
  examples?: string[];
  /** The readings that are left, the likeliest first. */
  answers?: Answer[];
  preview?: Preview;
}

export function choose(option: Question['option'], answers: Answer[]): Question {
  const choices = answers.map(({ options }) => [options[option]].flat().join('+'));
  return { option, choices: [...new Set(choices)], answers };
}

/** A fault of the file rather than of the program. Its message is for the user. */
export class ReadError extends Error {
  override name = 'ReadError';
  question?: Question;

  constructor(message: string, question?: Question) {
    super(message);
    if (question) this.question = question;
  }
}

/** The file is no event log at all. Inside an archive, such a file is passed over. */
export class ForeignFile extends ReadError {
  constructor(file: string, what: string) {
    super(`${file} is ${what}, not an event log. Traceflock reads XES, CSV, MXML, XLSX, JSON, OCEL and Parquet.`);
  }
}

/** A user's text as it appears in a message. */
export const quoted = (text: string): string => JSON.stringify(text.length > 60 ? `${text.slice(0, 59)}…` : text);

export const quotedList = (texts: string[], most = 12): string =>
  texts.slice(0, most).map(quoted).join(', ') + (texts.length > most ? ', …' : '');

export const causeOf = (thrown: unknown): string => (thrown instanceof Error ? thrown.message : String(thrown));
