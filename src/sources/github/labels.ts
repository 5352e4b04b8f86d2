import { PRIORITIES, type Priority } from '../../core/task';

const WORDS: Record<Priority, string> = {
  highest: 'p0|highest|urgent|critical|blocker',
  high: 'p1|high|important',
  medium: 'p2|medium',
  low: 'p3|low',
  lowest: 'p4|p5|lowest',
};

/** These labels are a priority by themselves, while "low" or "important" could be about anything. */
const ALONE = /^(?:p\d|urgent|critical)$/;

/** Finds the highest priority that any label gives, as `P1`, `priority: high` and `high-priority` each do. */
export function readPriority(labels: string[]): Priority | undefined {
  const levels = labels.flatMap((label) => {
    const words = label.toLowerCase().match(/[a-z\d]+/g) ?? [];
    const [first, ...others] = words.filter((word) => !/^(?:priority|prio|pri|p)$/.test(word));
    const isNamed = others.length + 1 < words.length;
    if (!first) return [];
    if (isNamed) return /^\d$/.test(first) ? `p${first}` : first;
    return ALONE.test(first) && (others.length === 0 || /\d/.test(first)) ? first : [];
  });
  return PRIORITIES.find((priority) =>
    WORDS[priority].split('|').some((word) => levels.includes(word)),
  );
}

/** A team may put its labels in groups, as in `status: blocked`. A label that only mentions the word does not count. */
const BLOCKING = /^(?:(?:status|state|resolution|s) )?(?:blocked(?: .+)?|wontfix|won ?t fix)$/;

export const isBlockingLabel = (label: string): boolean =>
  BLOCKING.test((label.toLowerCase().match(/[a-z\d]+/g) ?? []).join(' '));
