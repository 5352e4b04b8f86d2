// These are the claims and failures as the fleet knows them, with where each is stored.
import type { Claim } from '../../core/answers';
import type { TaskRef } from '../../core/edit';
import { TaskRefusal, type Refusal } from '../../core/refusal';
import type { Task } from '../../core/task';
import type { ClaimDetails, FailureRecord } from '../store/records';
import type { Subject } from '../store/store';

interface Reopenable {
  /** The task has been reopened in another checkout since it was ticked in this one. */
  isReopened?: boolean | undefined;
}

export interface HeldClaim extends Claim, Subject, ClaimDetails, Reopenable {
  /** The claim was made in another checkout, whose notes may have a task that these lack. */
  isFromElsewhere?: boolean;
}

export interface FailedTask
  extends FailureRecord, Subject, Reopenable, Pick<Task, 'vault'>, Pick<TaskRef, 'isStrict'> {
  /** The failures are those of this stored record and of these claims. */
  record?: Subject | undefined;
  expired?: ExpiredClaim[];
}

/** The store knows an expired claim by its `name`. */
export interface ExpiredClaim extends HeldClaim {
  name: string;
}

export const toPublicClaim = ({ id, vault, owner, expiresAt, title, since }: Claim): Claim => ({
  id,
  vault,
  owner,
  expiresAt,
  title,
  since,
});

export const heldByAnother = (claim: Claim, owner: string): Refusal =>
  new TaskRefusal(
    'held',
    `${claim.id} is held by ${claim.owner} until ${claim.expiresAt}, not by ${owner}. Nothing was changed.`,
    (name) => `${name(claim.id)} is held by ${claim.owner}, not by ${owner}. Nothing was changed.`,
  );
