import type { TaskLink } from '../contract/row';

const ISSUE = /^https?:\/\/([^/\s]+)\/([\w.-]+\/[\w.-]+)\/(?:issues|pull)\/(\d+)(?:[/?#]\S*)?$/;
/** An owner or a repository named by dots alone is refused, since it would lead a request to another path. */
const ALIAS = /^([^/\s]+)\/((?!\.+\/)[\w.-]+\/(?!\.+#)[\w.-]+)#(\d+)$/;

/** A line may mention an issue in passing, so it stands for the issue only if it is nothing but the link. */
export function issueLinkIn(title: string): TaskLink | undefined {
  const [, inBrackets, inAngles] =
    /^(?:\[(?:[^[\]]|\[[^[\]]*\])*\]\((\S+)\)|<(\S+)>)$/.exec(title) ?? [];
  return issueAt(inBrackets ?? inAngles ?? title);
}

/** The alias has the host in it, since two servers can each have an `acme/app#1`. */
export function issueAt(url: string): TaskLink | undefined {
  const [, host, repository, number] = ISSUE.exec(url) ?? [];
  if (!host || !repository || !number) return undefined;
  const id = `${repository}#${number}`;
  return { id, source: 'github', alias: `${host.replace(/^www\./, '')}/${id}`.toLowerCase() };
}

/** Splits an alias into its host and its issue's path in the API. Another source's alias gives undefined. */
export function splitAlias(alias: string): { host: string; path: string } | undefined {
  const [, host, repository, number] = ALIAS.exec(alias) ?? [];
  return host && repository && number
    ? { host, path: `/repos/${repository}/issues/${number}` }
    : undefined;
}
