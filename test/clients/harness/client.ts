import type { Api, Call, Json } from './apis';

export interface Launch {
  url: string;
  prompt: string;
  home: string;
  cwd: string;
  isResumed: boolean;
}

/** All that the suite needs to know of an agent client. */
export interface Client {
  /** The name that `--client` takes. */
  name: string;
  title: string;
  api: Api;
  /** The user's own settings, by their path in the home, from before Freshlist is set up. */
  settings: Record<string, string>;
  launch(launch: Launch): { args: string[]; env: Record<string, string> };
  read(file: string): Call;
  write(file: string, text: string): Call;
  edit(file: string, from: string, to: string): Call;
  shell(command: string): Call;
  /** The call that loads a server's tool, where the model is first given only its name. */
  lookUp?(server: string, tool: string): Call;
  ask(server: string, tool: string, input: Json): Call;
  subAgent: {
    start(prompt: string): Call;
    /** The sub-agent's last call, where it may not just stop. */
    report?: Call;
    /** The call that waits for it, where `start` does not. */
    join?: Call;
    /** Whether a hook can tell its calls from its parent's. */
    isToldApart: boolean;
  };
}
