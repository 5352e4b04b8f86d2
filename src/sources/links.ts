import type { Task } from '../core/task';

/** A to-do or issue that a line in a note stands for. */
export interface Link extends Pick<Task, 'id' | 'source'> {
  alias: string;
}

const TO_DO = /things:\/\/\/?show\?id=([\w-]+)/;
const ISSUE = /^https?:\/\/([^/\s]+)\/([\w.-]+\/[\w.-]+)\/(?:issues|pull)\/(\d+)(?:[/?#]\S*)?$/;

/** A line may mention an issue in passing, so only one that is nothing but the link is that issue. */
export function linkIn(title: string): Link | undefined {
  if (!title.includes('://')) return undefined;
  const uuid = TO_DO.exec(title)?.[1];
  if (uuid) return { id: uuid, source: 'things', alias: uuid };
  const [, inBrackets, inAngles] =
    /^(?:\[(?:[^[\]]|\[[^[\]]*\])*\]\((\S+)\)|<(\S+)>)$/.exec(title) ?? [];
  return issueAt(inBrackets ?? inAngles ?? title);
}

/** The alias has the host in it, since two servers can each have an `acme/app#1`. */
export function issueAt(url: string): Link | undefined {
  const [, host, repository, number] = ISSUE.exec(url) ?? [];
  if (!host || !repository || !number) return undefined;
  const id = `${repository}#${number}`;
  return { id, source: 'github', alias: `${host.replace(/^www\./, '')}/${id}`.toLowerCase() };
}
