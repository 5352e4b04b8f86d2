import { EDITOR_COMMANDS } from '../../changes/actions';
import type { Values } from '../../changes/actions/action';
import type { ProjectSummary } from '../../core/answers';
import { isolate } from '../../core/direction';
import { type Drift, needsQuotes } from '../../core/drift';
import { plainTitle, shorten } from '../../core/words';

export interface DriftFix {
  label: string;
  /** The command's id has no `freshlist.` before it. */
  command: string;
  values?: Values;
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
    return [{ ...toFix('quoteNextAction'), isPreferred: true }, toFix('setNextAction')];
  const fixes = (DATE_COMMANDS[field] ?? COMMANDS[kind] ?? []).map(toFix);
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

const toFix = (command: string): DriftFix => ({
  command,
  label: EDITOR_COMMANDS.find((each) => each.command.id === command)?.command.button ?? command,
});
