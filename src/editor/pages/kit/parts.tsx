import type { ComponentChildren, VNode } from 'preact';
import { useContext } from 'preact/hooks';
import { Host } from './mount';
import { MOST_ROWS, type Control, type Phrase, type Request } from './protocol';

/** Returns a click handler that sends the request, but not for a double click or while the item is running. */
export function useRequest(request: Request, item?: string): (event: MouseEvent) => void {
  const { run, running } = useContext(Host);
  return (event) => {
    const isRepeat = event.detail > 1 || running.some((each) => each === item);
    // VS Code would scroll to the top for a link's "#".
    event.stopPropagation();
    if (isRepeat || event.currentTarget instanceof HTMLAnchorElement) event.preventDefault();
    if (!isRepeat) void run(request, item);
  };
}

export const Link = (props: { opens: Request; children: ComponentChildren }): VNode => (
  <a href="#" onClick={useRequest(props.opens)}>
    {props.children}
  </a>
);

/** Every row has the same buttons, so `about` completes a button's accessible name. */
type ButtonProps = Control & { about: string; item: string };

export const Button = ({ label, about, item, ...request }: ButtonProps): VNode => (
  <button name={label} aria-label={`${label}: ${about}`} onClick={useRequest(request, item)}>
    {label}
  </button>
);

export const More = ({ amount }: { amount: number }): VNode | false =>
  amount > 0 && <li class="quiet">and {amount} more</li>;

export const Problems = ({ problems }: { problems: Phrase[] }): VNode => (
  <ul class="problems" hidden={problems.length === 0}>
    {problems.slice(0, MOST_ROWS).map(({ text, opens }) => (
      <li key={text}>{opens ? <Link opens={opens}>{text}</Link> : text}</li>
    ))}
    <More amount={problems.length - MOST_ROWS} />
  </ul>
);
