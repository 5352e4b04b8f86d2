// Somebody with one agent client, and a git repository that is also their vault.
import * as fs from 'node:fs';
import { join } from 'node:path';
import { locateClient } from '../../../scripts/lib/clients.mjs';
import { builtCli } from '../../support/build';
import { writeFiles } from '../../support/files';
import { Agent, makePrompt } from './agent';
import type { Client } from './client';
import { Model } from './model';
import { Sandbox } from './sandbox';

/** A task that is always among the top three, so every briefing has it. */
export const URGENT = 'Renew the domain';

const GIT_SETTINGS =
  '[user]\nname = Test\nemail = test@example.com\n[init]\ndefaultBranch = main\n';

export interface Turn {
  agent: Agent;
  /** Lets the model stop, and waits for the client to exit. */
  end(): Promise<void>;
}

export class User {
  readonly sandbox = new Sandbox();
  readonly vault = this.sandbox.makeFolder('my notes');

  constructor(private readonly client: Client) {
    writeFiles(this.sandbox.home, { '.gitconfig': GIT_SETTINGS, ...client.settings });
  }

  file = (path: string) => join(this.vault, path);
  read = (path: string) => fs.readFileSync(this.file(path), 'utf8');
  write = (files: Record<string, string>) => writeFiles(this.vault, files);
  append = (path: string, text: string) => fs.appendFileSync(this.file(path), text);

  git = (...args: string[]) => this.run('git', ...args);
  freshlist = (...args: string[]) => this.run('node', builtCli(), ...args);

  /** Commits these files as the vault, and sets Freshlist up in it. */
  async setUp(files: Record<string, string>, flags = ['--client', this.client.name]) {
    this.write({ 'Chores.md': `- [ ] ${URGENT} 🔺 📅 2021-02-03\n`, ...files });
    await this.git('init');
    await this.git('add', '.');
    await this.git('commit', '--message=Begin');
    await this.freshlist('hook', 'install', '--vault', this.vault, ...flags);
  }

  /** The log's entries for a note, newest first. */
  async listChanges(path: string) {
    const { changes } = JSON.parse(await this.freshlist('changes', '--json'));
    return changes.filter(({ paths }) => paths.includes(path));
  }

  /** Starts the client with a prompt, and returns once it has asked the model what to do. */
  async prompt({
    cwd = this.vault,
    isResumed = false,
    flags = [],
    server = 'freshlist',
  } = {}): Promise<Turn> {
    const { client } = this;
    const model = new Model(client.api);
    const prompt = makePrompt();
    const url = await model.listen();
    const { args, env } = client.launch({ url, prompt, home: this.sandbox.home, cwd, isResumed });
    const command = ['node', locateClient(client.name).entry, ...args, ...flags];
    const exit = this.sandbox.run(command, cwd, env).then(({ code, stdout, stderr }) => {
      const account = `${client.title} exited with ${code}.\n${stderr}\n${stdout}`;
      model.close(account);
      return { code, account };
    });
    const agent = new Agent(client, model, await model.take(prompt), server);
    return {
      agent,
      async end() {
        agent.stop();
        const { code, account } = await exit;
        if (code !== 0) throw new Error(account);
      },
    };
  }

  /**
   * Starts a shell script that has the client on its PATH, and may start it any number of times.
   * `meet` waits for the one whose prompt has this mark.
   */
  async startScript(script: string) {
    const { client, sandbox, vault: cwd } = this;
    const model = new Model(client.api);
    const url = await model.listen();
    const { env } = client.launch({ url, prompt: '', home: sandbox.home, cwd, isResumed: false });
    sandbox.addProgram(client.name, `exec node '${locateClient(client.name).entry}' "$@"`);
    const outcome = sandbox.run(['sh', '-ec', script], cwd, env);
    void outcome.then(({ code, stdout, stderr }) =>
      model.close(`The script exited with ${code}.\n${stderr}\n${stdout}`),
    );
    const meet = async (mark: string) =>
      new Agent(client, model, await model.take(mark), 'freshlist');
    return { meet, outcome };
  }

  private async run(...command: string[]) {
    const { code, stdout, stderr } = await this.sandbox.run(command, this.vault);
    if (code !== 0) throw new Error(`${command.join(' ')} exited with ${code}.\n${stderr}`);
    return stdout;
  }
}
