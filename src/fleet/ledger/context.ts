import type { Actor } from '../../core/changes';
import type { DayContext } from '../../day/context';
import type { Claims } from './claims';

/** The fleet needs this much of the app, to hand out tasks and keep their claims. */
export interface FleetContext extends DayContext {
  actor: Actor;
  claims: Claims;
  /** `verify` is false if a task may be handed out without a fresh check. */
  connections: { verify: boolean };
}
