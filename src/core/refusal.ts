import { quoteTitle } from './words';

/** A refusal is something that Freshlist will not or cannot do. Its message names the cause, for the user. */
export class Refusal extends Error {
  override name = 'Refusal';
}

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
    message: string,
    readonly byTitle: (name: (id: string) => string) => string,
  ) {
    super(message);
  }
}

/** Makes a refusal that starts with its task, such as "“Pay rent” is done. Reopen it first." */
export const refuseTask = (task: NamedTask, predicate: string): TaskRefusal =>
  new TaskRefusal(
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
