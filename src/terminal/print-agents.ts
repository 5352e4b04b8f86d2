import type { AgentWork } from '../core/review';
import type { Clock } from '../core/clock';
import type { Task } from '../core/task';
import { count, dayInWords, shorten } from '../core/words';
import { printId } from '../sources';
import { blockersInWords, failureInWords, outcomeInWords } from '../sources/words';
import { block, inVault, printName, printTimedTitle, styled } from './style';

/** A note may be a whole log. JSON and `show` have all of it. */
const LONGEST_NOTE = 1000;

export const printNote = (note = ''): string[] =>
  shorten(note, LONGEST_NOTE)
    .split('\n')
    .filter((line) => line.trim())
    .map((line) => `  ${printName(line)}`);

const nameTask = ({ id, vault, ...task }: Pick<Task, 'id' | 'vault' | 'title'>): string =>
  `${styled('dim', printId(id))}  ${inVault(vault, printTimedTitle(task))}`;

const printFailures = (title: string, tasks: Task[], clock: Clock): string[] =>
  block(
    `${title} (${tasks.length})`,
    tasks.flatMap((task) => [
      nameTask(task),
      ...(task.failures ?? []).map((each) => `  ${styled('yellow', failureInWords(each, clock))}`),
    ]),
  );

/** Prints the review's part for agents. */
export function printAgentWork(
  { since, finished, earlier, parked, failed, blocked, problem }: AgentWork,
  clock: Clock,
): string[] {
  return [
    ...block('Agents', problem ? [styled('yellow', `! ${problem.message}`)] : []),
    ...block(
      `Finished by agents since ${dayInWords(since, clock.day)} (${finished.length})`,
      finished.flatMap((outcome) => [
        `${nameTask(outcome)}  ${styled('dim', outcomeInWords(outcome, clock))}`,
        ...printNote(outcome.note),
      ]),
    ),
    ...(earlier
      ? [
          '',
          styled(
            'dim',
            `Agents finished ${count(earlier, 'task')} earlier: freshlist review --week`,
          ),
        ]
      : []),
    ...printFailures('Parked by agents', parked, clock),
    ...printFailures('Failed, to be tried again', failed, clock),
    ...block(
      `Blocked behind agents' tasks (${blocked.length})`,
      blocked.map((task) => `${nameTask(task)}  ${styled('dim', blockersInWords(task))}`),
    ),
  ];
}
