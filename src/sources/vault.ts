import type { SourceDescription } from './contract/row';

/** The app opens the vault itself, since it also holds the timekeeping and takes every file edit. */
export const row: SourceDescription = {
  name: 'vault',
  title: 'Vault',
  // A whole note can only be filed, and an End-of-Day check only ticked.
  supports: ({ kind, filtered }, edit) =>
    !filtered &&
    (kind === 'note'
      ? edit === 'move'
      : kind === 'file'
        ? edit !== 'move'
        : kind !== 'check' || edit === 'status'),
  fixes: [
    { label: 'Choose Vault', icon: 'folder-opened', command: 'chooseVault' },
    { label: 'Open Configuration', icon: 'gear', command: 'openConfiguration' },
  ],
  chooseIcon: ({ kind }) => (kind === 'note' ? 'note' : undefined),
};
