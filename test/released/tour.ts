// Every documented command, flag and tool of 0.2.0, run where their optional fields appear. answers.json
// holds what 0.2.0 answered to exactly this, so a change here can make a field vanish for no fault.
import { join } from 'node:path';
import { DAY, TODAY, addGitHub, addThings, makeHome } from './product';

const VAULT = {
  '.freshlist/config.json': { dailyFolder: 'Daily', dailyTemplate: 'Templates/Day.md' },
  '.freshlist/handoff.md': '## 2026-05-12T18:00:00.000Z\n\n> Stopped at the tiles\n',
  '.freshlist/views.md': '## Town\n\n```freshlist\n#town\n```\n',
  'Queries.md': '```tasks\nnot done\ngroup by filename\n```\n',
  'Templates/Day.md': '## Tasks\n- [ ] Stretch\n',
  'Daily/2026-01-05.md': '- [ ] Too old\n',
  'Daily/2026-05-12.md': '- [ ] Carried\n',
  [TODAY]: `## Tasks
- [ ] Stretch
- [/] Outline #work
  - [ ] Examples
- [x] Ticked ✅ ${DAY}
- [-] Dropped
- [>] Moved
## Captures
- Grout for the [[Kitchen]]
## Work Log
- Measured the wall
## End-of-Day Check
- [ ] Inbox processed
`,
  'Home.md': `- [ ] Passport #town 🔺 🔁 every year 🛫 2026-05-01 ⏳ 2026-05-02 📅 2026-05-03
- [ ] Tax 🔺 📅 2026-05-04
- [ ] Rent 🔺 📅 2026-05-05
- [ ] Insurance 🔺 📅 2026-05-06
- [ ] Boiler 📅 2026-05-15
- [ ] Sand the door [estimate:: 30m]
- [ ] Hear from Sam #waiting
- [ ] Learn Welsh #someday
- [ ] Wrong date 📅 2026-02-31
`,
  'Inbox/Quote.md': 'Oak, fitted.\n',
  'Projects/Kitchen.md': `---
status: active
goal: Cook in it
area: "[[House]]"
next-action: Order tiles
due: 2026-05-01
updated: 2026-04-01
last-reviewed: 2026-04-02
tags: [house]
---
- [ ] Order tiles
- [ ] Lay tiles
`,
  'Projects/Broken.md': '---\nstatus: [\n---\n',
  'Projects/Misdated.md': '---\ndue: 2026-02-31\n---\n',
};

/** `<Title>` stands for that task's id, `<revision>` and `<receipt>` for the latest answer's, and `<home>` for the home folder. */
const COMMANDS = [
  'next --claim agent --ttl 600 --where Passport',
  'list',
  'next --limit 50 --no-verify',
  'find is:open --limit 50',
  'query done',
  'query --note Queries.md',
  'query --view Town',
  'tasks',
  'logbook --since monday --until today',
  'review',
  'review --week',
  'doctor',
  'project Kitchen',
  'renew <Passport> --owner agent --ttl 900',
  'claims',
  'release <Passport> --owner agent --failed Shut --retry-in 600',
  'next --claim agent --where Passport',
  'find Passport',
  'retry <Passport>',
  'release <Tax> --owner agent',
  'activity --since yesterday',
  'done <Tax>,<Insurance> --owner agent',
  'reopen <Tax>',
  'cancel <Rent>',
  'postpone <Boiler> in 3 days',
  'priority <Boiler> high --if-revision <revision>',
  'start <Boiler>',
  'wait <Sand>',
  'edit <Learn> --title Welsh --due friday --scheduled tomorrow --tag a --untag b',
  'move <Boiler> Kitchen',
  'undo <receipt>',
  'project Kitchen --next-action Measure --status active --due friday --updated today',
  'add Call the bank --to Kitchen --due friday --scheduled tomorrow --priority low',
  'capture An idea',
  'log Some work',
  'undo',
  'note',
  'exclude Inbox',
  'demo <home>/demo',
  'handoff Stopped here',
  'handoff',
  'hook install --settings <home>/settings.json',
];

const PROJECT_QUERY = {
  query: '#house',
  status: 'active',
  area: 'House',
  stale_days: 1,
  updated_since: '2026-01-01',
  sort: 'last_reviewed',
  order: 'desc',
  limit: 1,
};

const TASK_UPDATE = {
  id: '<Sand>',
  owner: 'agent',
  title: 'Sand both doors',
  due: 'friday',
  scheduled: 'tomorrow',
  priority: 'high',
  add_tags: ['a'],
  remove_tags: ['b'],
  move_to: 'Kitchen',
};

const CALLS = [
  ['suggest_next', { claim: 'agent', ttl: 600, where: 'Passport' }],
  ['suggest_next', { limit: 50 }],
  ['get_today', { limit: 50 }],
  ['get_inbox', { limit: 50 }],
  ['get_logbook', { limit: 50 }],
  ['get_logbook', { since: 'monday', until: 'today' }],
  ['find_tasks', { filter: 'is:open', limit: 5, offset: 1 }],
  ['find_tasks', { query: 'not done\ngroup by filename' }],
  ['find_tasks', { view: 'Town' }],
  ['daily_review'],
  ['daily_review', { week: true, limit: 1 }],
  ['read_note', { path: 'Home.md' }],
  ['daily_review_status', { include_body: true, include_previous_body: true }],
  ['find_project'],
  ['find_project', PROJECT_QUERY],
  ['next_action'],
  ['next_action', { project: 'kitch' }],
  ['renew_claim', { id: '<Passport>', owner: 'agent', ttl: 900 }],
  ['get_activity'],
  ['release_claim', { id: '<Passport>', owner: 'agent', failed: 'Shut', retry_in: 600 }],
  ['get_activity', { since: 'yesterday', limit: 50 }],
  ['retry_task', { id: '<Passport>' }],
  ['complete_task', { id: '<Tax>', owner: 'agent' }],
  ['postpone_task', { id: '<Boiler>', when: 'monday' }],
  ['update_task', { id: '<Boiler>', if_revision: '<revision>', when: 'today', waiting: true }],
  ['update_task', { id: '<Rent>', status: 'cancelled' }],
  ['update_task', TASK_UPDATE],
  ['undo', { receipt: '<receipt>' }],
  ['update_project', { project: 'Kitchen', next_action: 'Measure', due: 'friday' }],
  ['add_task', { text: 'Call', to: 'Kitchen', due: 'friday', scheduled: 'today', priority: 'low' }],
  ['capture', { content: 'An idea' }],
  ['log_work', { content: 'Some work' }],
  ['write_handoff', { text: 'Stopped here' }],
  ['read_handoff'],
];

async function richHome() {
  const home = makeHome(VAULT);
  await Promise.all([addGitHub(home), addThings(home)]);
  Object.assign(home.env, { FRESHLIST_THINGS: '1', FRESHLIST_GITHUB: '1' });
  const { tasks } = await home.json('tasks');
  const fill = (text, latest) => {
    const known = { home: home.folder, revision: latest?.task?.revision, receipt: latest?.receipt };
    return text.replace(
      /<(\w+)>/g,
      (_, name) => known[name] ?? tasks.find(({ title }) => title.startsWith(name)).id,
    );
  };
  return { home, fill };
}

/** Each command's answers, by its name. */
export async function tourCommands() {
  const { home, fill } = await richHome();
  const answers = [];
  for (const line of COMMANDS) {
    const words = line.split(' ').map((word) => fill(word, answers.at(-1)?.[1]));
    answers.push([words[0], await home.json(...words)]);
  }
  home.env.THINGSDB = join(home.folder, 'missing.sqlite');
  return [...answers, ['list', await home.json('list')]];
}

/** Each tool's answers, by its name. */
export async function tourTools() {
  const { home, fill } = await richHome();
  const client = await home.mcp();
  const answers = [];
  const call = async (name, args = {}) => {
    const filled = JSON.parse(fill(JSON.stringify(args), answers.at(-1)?.[1]));
    const { content, isError, _meta } = await client.callTool({ name, arguments: filled });
    const [{ text }] = content;
    if (isError) throw new Error(`${name}: ${text}`);
    if (_meta) answers.push([`${name} _meta`, _meta]);
    answers.push([name, /^[[{]/.test(text) ? JSON.parse(text) : text]);
  };
  for (const [name, args] of CALLS) await call(name, args);
  // Another program's change is what makes an answer start with `outdated`.
  await home.json('cancel', fill('<Insurance>'));
  await call('get_today');
  return answers;
}

/** The shapes that many answers hold, each known by a field of its own, so that they are recorded once. */
const SHARED_SHAPES = {
  revision: 'Task',
  score: 'Suggestion',
  problems: 'Source',
  expiresAt: 'Claim',
};
/** Scripts compare these with fixed words, so the word is recorded in place of the type. */
const WORDS = /^(?:source|kind|state|priority|status|what|now)$/;
/** The docs name nothing inside these. */
const UNHELD = /^(?:notices|details|layout|cut)$/;

/** Every field of some answers, as `command path:type`. */
export function listFields(answers) {
  const fields = new Set();
  const visit = (value, owner, path, key = '') => {
    const add = (type) => fields.add(`${owner} ${path}:${type}`);
    if (value === null) return add('null');
    if (typeof value !== 'object') return add(WORDS.test(key) ? `'${value}'` : typeof value);
    const isArray = Array.isArray(value);
    const [, shape] = Object.entries(SHARED_SHAPES).find(([field]) => field in value) ?? [];
    if (isArray || shape || UNHELD.test(key)) add(isArray ? 'array' : (shape ?? 'object'));
    if (UNHELD.test(key)) return;
    for (const [name, inner] of Object.entries(value)) {
      if (isArray) visit(inner, owner, `${path}[]`);
      else if (shape) visit(inner, shape, name, name);
      else visit(inner, owner, path ? `${path}.${name}` : name, name);
    }
  };
  for (const [name, answer] of answers) visit(answer, name, '');
  return fields;
}
