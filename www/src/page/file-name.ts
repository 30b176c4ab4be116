import type { View } from './session/view.ts';

/** The name of what is open, with another ending. */
export const fileName = ({ name = 'traceflock' }: View, ending: string): string =>
  `${name.replace(/(\.\w{1,7})?(\.gz)?$/i, '')}${ending}`;
