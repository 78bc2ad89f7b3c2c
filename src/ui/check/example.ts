// An invented report to try Check on, with one fault of each kind.

import type { Inputs } from '../../library/checks.ts';

const REPORT = `# The Tarn Library

The Tarn Library was founded by Mira Solen [1]. It opened in 1921 [1]. A roof garden was added later [3].

## Visiting

- The reading room is open until 8 pm on weekdays [1].
- Visitors can borrow up to six books.

| Card | Yearly fee |
|---|---|
| Adult | €20 [2] |
| Student | €20 [2] |

## Sources

1. Tarn Library: history
2. Tarn Library: visiting
3. Gardens of the North, https://gardens.example/tarn
`;

const SOURCES = `[1] Tarn Library: history
Mira Solen founded the Tarn Library with money from her shipyard. The library opened in 1911 and now holds 80,000 books.

[2] Tarn Library: visiting
On weekdays the reading room is open until 8 pm. Visitors may borrow six books at a time. An adult card has a yearly fee of €20. A student card has a yearly fee of €5.
`;

export const EXAMPLE: Inputs = {
  draft: { markdown: REPORT },
  against: 'own',
  pasted: SOURCES,
  files: [],
};
