import type { Change } from '../../core/answers';
import { classifyError, describeError, Refusal } from '../../core/refusal';
import type { SetUp } from './store';

export const describeScope = ({ folder }: Pick<SetUp, 'folder'>): string =>
  folder === null ? 'in every folder' : `in ${folder}`;

/** One client's bad settings do not stop the others, but the command still fails, and says what it did do. */
export function conclude(change: Change | undefined, failures: unknown[]): Change {
  if (change && failures.length === 0) return change;
  const done = change ? [`${change.message}.`, ...change.notices] : [];
  throw new Refusal(
    classifyError(failures[0], 'unwritable'),
    [...failures.map(describeError), ...done].join(' '),
  );
}
