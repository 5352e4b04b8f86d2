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
  absentFrom: {
    agents: 'What Freshlist may read is for the user to say.',
    review: 'It is a matter of setting up, and not of the day.',
  },
  plan: ({ folder = '' }, { planner }) => planner.exclusion(folder),
};
