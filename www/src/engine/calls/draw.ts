import { layOut } from '../../draw/layout.ts';

export const drawCalls = { layOut };
