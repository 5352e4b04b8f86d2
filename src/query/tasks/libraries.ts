/* eslint-disable @typescript-eslint/no-require-imports -- `import()` would make pure functions async. */
// Few queries need these libraries, so each is started on first use.
import type * as Chrono from 'chrono-node/en';
import type * as Re2 from 're2js';

export const chrono = (): typeof Chrono => require('chrono-node/en') as typeof Chrono;

export const re2 = (): typeof Re2 => require('re2js') as typeof Re2;
