export interface FrontMatter {
  yaml: string;
  /** The note's body begins at this offset. */
  end: number;
  /** The front matter takes this many lines, with both of its `---`. */
  lines: number;
}

export function findFrontMatter(text: string): FrontMatter | undefined {
  const opening = /^---[^\S\r\n]*(?:\r\n?|\n)/.exec(text)?.[0];
  if (!opening) return undefined;
  const closer = /(?<=[\r\n])(?:---|\.\.\.)[^\S\r\n]*(?:\r\n?|\n|$)/g;
  closer.lastIndex = opening.length;
  const closing = closer.exec(text);
  if (!closing) return undefined;
  const yaml = text.slice(opening.length, closing.index);
  return { yaml, end: closer.lastIndex, lines: 2 + (yaml.match(/\r\n?|\n/g)?.length ?? 0) };
}
