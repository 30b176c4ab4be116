// Writes dist/. With --quick, the core is compiled incrementally and left unshrunk.
import { buildWasm } from './wasm.ts';

buildWasm(process.argv.includes('--quick'));
