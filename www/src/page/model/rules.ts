// What the user knows beforehand, as a list of rules that can each be removed.
import type { MineOptions } from '#core';
import { fill, h, iconButton } from '../dom.ts';
import type { Session } from '../session/session.ts';

/** With the options that are left without it. */
export type Rule = [text: string, without: MineOptions];

export function showRules(list: HTMLElement, session: Session, rules: Rule[]): void {
  const row = ([text, without]: Rule) =>
    h(
      'div',
      { class: 'row spread rule' },
      text,
      iconButton('close', `Remove the rule: ${text}`, () => session.act('configure', without)),
    );
  fill(list, ...rules.map(row));
  list.hidden = rules.length === 0;
}

export const ruleStyles = '.rule { flex-wrap: nowrap; overflow-wrap: anywhere; }';
