import type { Task } from '../../core/task';

/** Copies plain data with each task in it replaced, so that a new list needs no code here. */
export function mapTasks<T>(data: T, replace: (task: Task) => Task): T {
  if (typeof data !== 'object' || data === null) return data;
  // Only a task has a revision.
  if ('revision' in data) return replace(data as unknown as Task) as T;
  if (Array.isArray(data)) return data.map((each: unknown) => mapTasks(each, replace)) as T;
  const entries = Object.entries(data).map(([key, each]) => [
    key,
    mapTasks<unknown>(each, replace),
  ]);
  return Object.fromEntries(entries) as T;
}

/** Lists every task in plain data. A task that is in two groups comes twice. */
export function listTasks(data: unknown): Task[] {
  if (typeof data !== 'object' || data === null) return [];
  return 'revision' in data ? [data as Task] : Object.values(data).flatMap(listTasks);
}
