// The command line and the editor's engine are nearly the same code, so they share this one bundle.
// A module in it is started only when an `import()` reaches it, so a command pays for what it uses.
import type { OnEnd } from './terminal/start';

export const startCommandLine = async (onEnd: OnEnd): Promise<void> =>
  (await import('./terminal/start')).start(onEnd);

export const startEngine = (): Promise<unknown> => import('./editor/engine/start');
