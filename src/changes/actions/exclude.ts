import { required, type VaultAction } from './action';

export const exclude: VaultAction = {
  kind: 'vault',
  name: 'exclude',
  summary: 'stop reading a folder of the vault',
  inputs: [required('folder', 'folder', 'Its notes will no longer be read.')],
  commands: [
    {
      id: 'excludeFolder',
      title: 'Exclude Folder',
      appliesTo: ({ path = '', noteDay }) => path.includes('/') && !noteDay,
    },
  ],
  plan: ({ folder = '' }, { planner }) => planner.exclusion(folder),
};
