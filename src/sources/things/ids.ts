import type { TaskLink } from '../contract/row';

/** An id is a UUID or the start of one. Such an id is safe in SQL, and as an argument of osascript. */
export const isToDoId = (id: string): boolean => /^[A-Za-z0-9][A-Za-z0-9-]{0,39}$/.test(id);

export const linkToToDo = (id: string): string => `things:///show?id=${encodeURIComponent(id)}`;

export function toDoLinkIn(title: string): TaskLink | undefined {
  const uuid = /things:\/\/\/?show\?id=([\w-]+)/.exec(title)?.[1];
  return uuid ? { id: uuid, source: 'things', alias: uuid } : undefined;
}
