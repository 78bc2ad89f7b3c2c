import { svelte } from '@sveltejs/vite-plugin-svelte';
import { devNull } from 'node:os';
import { defineConfig, type TestProjectInlineConfiguration } from 'vitest/config';
import { BaseSequencer, type TestSpecification } from 'vitest/node';

/** These need real models, a build or a browser. The slowest come last in this list. */
const SLOW = [
  'real-models',
  'cli',
  'browser',
  'browser/attribution',
  'browser/kit',
  'browser/first-visit',
];
/** These replace a module or a global, so they cannot share a process with other tests. */
const APART = [
  'test/ui/*.test.ts',
  'test/answer/own-strategy.test.ts',
  'test/platform/library.test.ts',
];
const SLOW_FILES = SLOW.map((folder) => `test/${folder}/*.test.ts`);
/** A unit test that reached for a downloaded model would fail. */
const NO_MODELS = { XDG_CACHE_HOME: devNull };

/** Neither worker is then left alone with a long file at the end. */
class SlowestFirst extends BaseSequencer {
  override async sort(files: TestSpecification[]): Promise<TestSpecification[]> {
    const slowness = ({ moduleId }: TestSpecification): number =>
      SLOW.findLastIndex((place) => moduleId.includes(`/test/${place}`));
    return (await super.sort(files)).toSorted((a, b) => slowness(b) - slowness(a));
  }
}

const projects: TestProjectInlineConfiguration['test'][] = [
  {
    name: 'unit',
    include: ['test/**/*.test.ts'],
    exclude: [...SLOW_FILES, ...APART],
    isolate: false,
    env: NO_MODELS,
  },
  { name: 'unit-apart', include: APART, env: NO_MODELS },
  { name: 'slow', include: SLOW_FILES, setupFiles: ['test/support/cores.ts'] },
];

export default defineConfig({
  plugins: [svelte({ configFile: false })],
  test: {
    projects: projects.map((test) => ({ extends: true, test })),
    setupFiles: ['test/support/seed.ts'],
    maxWorkers: 2,
    sequence: { sequencer: SlowestFirst },
    testTimeout: 600_000,
    hookTimeout: 300_000,
    expect: { poll: { timeout: 120_000 } },
  },
});
