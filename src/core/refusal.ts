import { quoteTitle } from './words';

/**
 * A code gives programs the kind of cause that a refusal or a problem has, so that none has to read
 * the message. The codes are public, and docs/command-line.md explains each.
 */
export type Code = RequestCode | StateCode | FileCode | SourceCode | 'unexpected';
type RequestCode = 'invalid' | 'not-found' | 'ambiguous' | 'too-large' | 'unsupported' | 'excluded';
type StateCode = 'changed' | 'undone' | 'held' | 'not-held' | 'unsaved' | 'unsafe' | 'busy';
type FileCode = 'misconfigured' | 'malformed' | 'conflict' | 'unreadable' | 'unwritable';
type SourceCode = 'unavailable' | 'unreachable' | 'server-error' | 'incomplete';

/** A refusal is something that Freshlist will not or cannot do. Its message names the cause, for the user. */
export class Refusal extends Error {
  override name = 'Refusal';

  constructor(
    readonly code: Code,
    message?: string,
    options?: ErrorOptions,
  ) {
    super(message, options);
  }
}

export const classifyError = (error: unknown, otherwise: Code = 'unexpected'): Code =>
  error instanceof Refusal ? error.code : otherwise;

/** Turns an error into what a problem and a refusal's JSON both have. `lead` goes before the message. */
export const summarizeError = (error: unknown, lead = ''): { code: Code; message: string } => ({
  code: classifyError(error),
  message: lead + describeError(error),
});

export interface NamedTask {
  id: string;
  title: string;
}

/**
 * This refusal's message names tasks by id, for a caller that gave ids. A person who clicked a row
 * has seen no id, and is told `byTitle`.
 */
export class TaskRefusal extends Refusal {
  /** `byTitle` is given the function that names a task as that person saw it, since it may be gone. */
  constructor(
    code: Code,
    message: string,
    readonly byTitle: (name: (id: string) => string) => string,
  ) {
    super(code, message);
  }
}

/** Makes a refusal that starts with its task, such as "“Pay rent” is done. Reopen it first." */
export const refuseTask = (code: Code, task: NamedTask, predicate: string): TaskRefusal =>
  new TaskRefusal(
    code,
    `The task ${task.id}, ${quoteTitle(task)}, ${predicate}`,
    () => `${quoteTitle(task)} ${predicate}`,
  );

export const describeError = (error: unknown): string =>
  error instanceof Error ? error.message : String(error);

/** Words an error for a person who chose these tasks from a list, and has seen no id. */
export function explainByTitle(error: unknown, chosen: NamedTask[]): string {
  if (!(error instanceof TaskRefusal)) return describeError(error);
  return error.byTitle((id) => {
    const task = chosen.find((each) => each.id === id);
    return task ? quoteTitle(task) : 'That task';
  });
}
