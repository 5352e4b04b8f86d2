import { MINUTE_MS } from '../../core/clock';
import { OPEN_SETTINGS, type SignIn, type SourceRow } from '../contract/row';
import { toApiAddress, toHost, tokenVariablesFor } from './host';
import { issueLinkIn } from './links';

const signIn: SignIn = {
  providers: ['github', 'github-enterprise'],
  scopes: ['repo'],
  // A sign-in's token goes only to the host that issued it.
  providerFor(settings, editorSetting) {
    const host = toHost(toApiAddress(settings));
    if (host === 'github.com') return 'github';
    const isEnterprise = host && host === toHost(editorSetting('github-enterprise.uri'));
    return isEnterprise ? 'github-enterprise' : undefined;
  },
};

export const row: SourceRow = {
  name: 'github',
  title: 'GitHub',
  product: 'GitHub',
  settings: [
    { key: 'apiUrl', variable: 'GITHUB_API_URL', type: 'url' },
    { key: 'host', variable: 'GH_HOST', type: 'text', isVariableOnly: true },
  ],
  connectCommand: 'connectGitHub',
  token: {
    variablesFor: (settings) => tokenVariablesFor(toHost(toApiAddress(settings))),
    hookNotice:
      'Agents find their GitHub token in their environment or through "gh": none is written to a file.',
    signIn,
  },
  fixes: [{ label: 'Connect GitHub', icon: 'github', command: 'connectGitHub' }, OPEN_SETTINGS],
  policies: [
    {
      data: 'Assigned issues and pull requests',
      changes: 'yes',
      expensive: 'yes: rate limits',
      policy:
        'Revalidated with ETags for every decision, and at most once a minute in the background.',
    },
    {
      data: 'Requests for your review',
      changes: 'yes',
      expensive: 'yes: search has a limit of its own',
      policy:
        'Searched for on every read, up to ten times in a row and then every 4 seconds on this machine. Search lags, so a request is checked afresh before it is suggested. Drafts, and requests that name only a team of yours, are not listed.',
    },
    {
      data: 'Who spoke last',
      changes: 'yes',
      expensive: 'yes: a call for each issue',
      policy:
        'Remembered until the issue changes. Any in the top ten that looks unanswered is checked afresh before it is suggested.',
    },
    {
      data: 'Other issues that notes link to',
      changes: 'yes',
      expensive: 'yes: a call for each issue',
      policy:
        'Ten are revalidated on every read, and up to ten others that are 45 minutes old. A closed one of yours waits a day, since the list shows it if it is reopened.',
    },
  ],
  minIntervalMs: MINUTE_MS,
  verifies: true,
  owns: (id) => id.includes('#'),
  hasWholeIds: true,
  supports: (_, kind) => kind === 'postpone' || kind === 'someday',
  linkIn: issueLinkIn,
  chooseIcon({ url, status }) {
    if (url?.includes('/pull/')) return 'git-pull-request';
    return status === 'open' ? 'issues' : 'issue-closed';
  },
};
