// Starts the editor's engine, in its worker thread, from the bundle that the command line uses too.
import { createRequire } from 'node:module';
import type * as Main from './main';

void (createRequire(__filename)('./main.cjs') as typeof Main).startEngine();
