import type { Actor } from '../core/changes';
import type { DayContext } from '../day/context';
import type { Claims } from './claims';

/** What handing out tasks and keeping their claims needs of the app. */
export interface FleetContext extends DayContext {
  actor: Actor;
  claims: Claims;
  /** `verify` is false if a task may be handed out without a fresh check. */
  connections: { verify: boolean };
}
