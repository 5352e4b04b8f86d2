import type { ProjectSummary } from '../../core/review';
import { isolate } from '../../core/direction';
import { type Drift, needsQuotes } from '../../core/drift';
import { plainTitle, shorten } from '../../core/words';
import { toOffer, type Offer } from '../engine/task-commands';

export interface DriftFix extends Offer {
  /** A preferred fix needs no judgement, so VS Code's Auto Fix may apply it. */
  isPreferred?: true;
}

const COMMANDS: Partial<Record<Drift['kind'], string[]>> = {
  swollen: ['setNextAction'],
  'already-done': ['setNextAction'],
  'no-next-action': ['setNextAction', 'setProjectStatus'],
  'behind-log': ['confirmProject', 'setNextAction'],
  idle: ['confirmProject', 'setProjectStatus'],
  overdue: ['setProjectDeadline', 'setProjectStatus'],
};

/** These commands mend a date that does not parse, by the field that holds it. */
const DATE_COMMANDS: Partial<Record<string, string[]>> = {
  due: ['setProjectDeadline'],
  updated: ['confirmProject'],
};

/** Lists what mends a drift, the likeliest first. The review and the note's quick fixes offer the same. */
export function fixesFor(drift: Drift, { successor }: ProjectSummary): DriftFix[] {
  const { kind, field = '' } = drift;
  if (needsQuotes(drift))
    return [{ ...toOffer('quoteNextAction'), isPreferred: true }, toOffer('setNextAction')];
  const fixes = (DATE_COMMANDS[field] ?? COMMANDS[kind] ?? []).map(toOffer);
  if (!successor || (kind !== 'already-done' && kind !== 'swollen')) return fixes;
  return [
    {
      label: `Next: ${isolate(shorten(plainTitle(successor), 60))}`,
      command: 'setNextAction',
      values: { nextAction: successor },
    },
    ...fixes,
  ];
}
