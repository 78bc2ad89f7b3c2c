// Tells which claims of a report are still the same after a change to it.

import { mixSeed } from '../random.ts';
import type { Claim, Report } from './model.ts';
import type { Prepared, TiedClaim } from './prepare.ts';

function hash(value: unknown): string {
  const text = JSON.stringify(value);
  return [1, 2].map((seed) => mixSeed(seed, text).toString(36)).join('');
}

/** A key has two halves: what the claim says, and what it is checked against. */
export function keysOf(
  markdown: string,
  claims: readonly TiedClaim[],
  references: Prepared['references'],
): string[] {
  const list = hash(
    references.filter(({ listed }) => listed).map(({ key, source }) => [key, source?.name]),
  );
  const seen = new Map<string, number>();
  return claims.map(
    ({ text, start, end, statements, context, before, role, citations, searches }) => {
      const words = hash([text, statements, context, before, role]);
      const cited = citations.map(({ label, source }) => [label, source?.name]);
      seen.set(words, (seen.get(words) ?? 0) + 1);
      return `${words}${seen.get(words)} ${hash([markdown.slice(start, end), cited, searches, list])}`;
    },
  );
}

/** What a claim with this key keeps. Its finding needs both halves to match, and "checked by me" only the first. */
export function keeping(
  earlier?: Report,
): (key: string) => Pick<Claim, 'finding' | 'accepted' | 'byMe'> {
  const wordsOf = (key: string): string => key.split(' ')[0]!;
  const byKey = new Map(earlier?.claims.map((claim) => [claim.key, claim]));
  const vouched = new Set(
    earlier?.claims.filter(({ byMe }) => byMe).map(({ key }) => wordsOf(key)),
  );
  return (key) => {
    const { finding, accepted } = byKey.get(key) ?? {};
    return {
      ...(finding && { finding }),
      ...(accepted && { accepted }),
      ...(vouched.has(wordsOf(key)) && { byMe: true }),
    };
  };
}
