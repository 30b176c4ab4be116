import type { BinaryFormat } from './binary.ts';

export const binaryFormats: BinaryFormat[] = [];
