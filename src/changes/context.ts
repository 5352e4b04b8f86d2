import type { FleetContext } from '../fleet/ledger/context';
import type { Plan } from '../sources/contract/plan';
import type { Reading } from '../sources/contract/source';
import type { ChangeLog } from './log';

/** The context is what making a change needs of the app. */
export interface ChangeContext extends FleetContext {
  /** Each vault has a log, in the order of `vaults`. With no vault there is one log. */
  logs: [ChangeLog, ...ChangeLog[]];
  connections: FleetContext['connections'] & { isVaultUnnamed?: boolean };
  observer?: Observer;
}

/** Watches what one request reads and writes. */
export interface Observer {
  onRead(readings: Reading[]): void;
  /** `named` has each id that the request gave, in order, with the ids that its task goes by now. */
  onLocate?(named: Map<string, string[]>): void;
  /** A plan is shown under the lock, before anything is written, so a Refusal here stops the change. */
  onPlan?(plan: Plan): void;
  onWrite(notes: WrittenNote[]): void;
}

/** A written note has its text from before and after a change. Undefined means that there is no such file. */
export interface WrittenNote {
  vault?: string | undefined;
  path: string;
  before: string | undefined;
  after: string | undefined;
  /** A note that the change moved has its new path here. */
  movedTo?: string;
}

/** Returns the context for a request in which an agent may have given its name. */
export const actAs = <Context extends ChangeContext>(context: Context, owner?: string): Context =>
  owner === undefined ? context : { ...context, actor: { ...context.actor, by: owner, owner } };
