import { quoteTitle } from './words';

/** Something that Freshlist will not or cannot do. The message names the cause, for the user. */
export class Refusal extends Error {
  override name = 'Refusal';
}

export interface NamedTask {
  id: string;
  title: string;
}

/** A refusal whose message names tasks by id, for a caller that gave ids. A person who clicked a row has seen none. */
export class TaskRefusal extends Refusal {
  /** `byTitle` is given the function that names a task as that person saw it, since it may be gone. */
  constructor(
    message: string,
    readonly byTitle: (name: (id: string) => string) => string,
  ) {
    super(message);
  }
}

/** A refusal that starts with its task, such as "“Pay rent” is done. Reopen it first." */
export const refuseTask = (task: NamedTask, predicate: string): TaskRefusal =>
  new TaskRefusal(
    `The task ${task.id}, ${quoteTitle(task)}, ${predicate}`,
    () => `${quoteTitle(task)} ${predicate}`,
  );

export const messageOf = (error: unknown): string =>
  error instanceof Error ? error.message : String(error);

/** The message for a person who chose these tasks from a list. */
export function explainByTitle(error: unknown, chosen: NamedTask[]): string {
  if (!(error instanceof TaskRefusal)) return messageOf(error);
  return error.byTitle((id) => {
    const task = chosen.find((each) => each.id === id);
    return task ? quoteTitle(task) : 'That task';
  });
}
