// The command line and the editor's engine are nearly the same code, so they share this one bundle.
// A module in it is started only when an `import()` reaches it, so a command pays for what it uses.
import type { HookEvent } from './agents/clients/event';
import type { ScreenedCall } from './agents/guard/screen';
import type { OnEnd } from './terminal/start';

/** `event` is a hook's input, if that has been read already. */
export const startCommandLine = async (onEnd: OnEnd, event?: HookEvent): Promise<void> =>
  (await import('./terminal/start')).start(onEnd, event);

export const startGuard = async (screened: ScreenedCall): Promise<string> =>
  (await import('./agents/guard')).guardCall(screened);

export const startEngine = (): Promise<unknown> => import('./editor/engine/start');
