/** This pattern matches a tag's name. */
export const TAG_NAME = String.raw`[^\s!@#$%^&*()[\],.?;"':{}|<>]+`;

const TAG = new RegExp(String.raw`(?<=(?:^|\s)#)${TAG_NAME}`, 'g');

export function tagsIn(title: string): string[] {
  if (!title.includes('#')) return [];
  const words = title.replace(/`[^`]*`|\[\[[^[\]]*\]\]/g, ' ');
  return [...new Set((words.match(TAG) ?? []).filter((tag) => /\D/.test(tag)))];
}

export const bareTag = (tag: string): string => tag.trim().replace(/^#/, '');

export const isTag = (name: string): boolean =>
  tagsIn(`#${name}`)[0] === name && !/[\p{Cc}`]/u.test(name);

/** Says whether a tag is `top` or is nested below it, as `waiting/sam` is below `waiting`. */
export const isTagUnder = (tag: string, top: string): boolean =>
  `${tag.toLowerCase()}/`.startsWith(`${top.toLowerCase()}/`);
