import fc from 'fast-check';
import { expect, test } from 'vitest';
import { settingsFor } from '../../src/answer/registry.ts';
import { readSettings, writeSettings } from '../../src/answer/strategies/self-rag/file.ts';
import {
  overlay,
  SELF_RAG_PRESET_NAMES,
  withPreset,
} from '../../src/answer/strategies/self-rag/settings.ts';
import { Problem } from '../../src/core/errors.ts';
import { fixture } from '../support/files.ts';

test.each([
  ['factual_qa', [1, 2, 0.3, 0.3, 0.7, 5]],
  ['balanced', [1, 1, 1, 0.5, 0.3, 5]],
  ['creative_writing', [0.3, 0.3, 2, 0.8, 0, 5]],
  ['citation_heavy', [1.5, 2.5, 0.5, 0.2, 0.8, 10]],
])('the preset %s', (preset, values) => {
  const { k, self_rag: s } = settingsFor('self-rag', { self_rag: { preset } }, { passages: 3 });
  expect([s.alpha, s.beta, s.gamma, s.retrieval_threshold, s.min_support, k]).toEqual(values);
  expect(s.max_segments).toBe(10);
});

test('a later preset undoes earlier weights, and keeps the limits', () => {
  expect(overlay({ beta: 9, beam: 3 }, { preset: 'factual_qa', alpha: 0 })).toEqual({
    beam: 3,
    preset: 'factual_qa',
    alpha: 0,
  });
});

test('a settings file of version 1 opens whole', () => {
  expect(readSettings(fixture('self-rag-v1.yaml'), 'f')).toEqual({
    preset: 'factual_qa',
    alpha: 1,
    beta: 2.5,
    gamma: 0.3,
    retrieval_threshold: 0.3,
    min_support: 0.7,
    k: 5,
    beam: 2,
    max_segments: 10,
    max_retrievals: 3,
    support_by: 'verifier',
  });
});

test('what is saved loads again, as JSON or YAML', () => {
  const weight = fc.double({ min: 0, max: 10, noNaN: true });
  const chosen = fc.record(
    {
      preset: fc.constantFrom(...SELF_RAG_PRESET_NAMES),
      alpha: weight,
      gamma: weight,
      beam: fc.integer({ min: 1, max: 8 }),
      critic: fc.constantFrom('native', 'prompted'),
    },
    { requiredKeys: [] },
  );
  fc.assert(
    fc.property(chosen, fc.constantFrom('json', 'yaml'), (settings, syntax) => {
      expect(withPreset(readSettings(writeSettings(settings, syntax), 'f'))).toEqual(
        withPreset(settings),
      );
    }),
  );
});

test('a file that was written by hand is read', () => {
  expect(
    readSettings('# mine\r\nPreset: Factual-QA\r\nmin-support: "0.5"\r\nbeam:\r\n', 'f'),
  ).toEqual({ preset: 'factual_qa', min_support: 0.5 });
  expect(readSettings('```json\n// mine\n{\n\t"beam":\u00a02\n}\n```', 'f')).toEqual({ beam: 2 });
});

test.each([
  ['alpha: 1\nbeem: 2', /line 2: there is no setting "beem".*beam/],
  ['alpha: 1\nbeam: 1.5', /line 2: beam must be a whole number from 1 to 8/],
  ['{"min_support": 70}', /min_support must be a number from 0 to 1/],
  ['alpha: [1', /not valid JSON or YAML/],
  ['alpha: 1\nalpha: 2', /line 2/],
  ['', /no settings/],
  ['version: 2', /update/],
  [`# ${'x'.repeat(100_000)}`, /over the limit/],
])('%.30s is refused', (text, message) => {
  expect(() => readSettings(text, 'mine.yaml')).toThrow(message);
});

test('any text gives settings or a message', () => {
  const piece = fc.constantFrom(
    'alpha',
    'preset',
    ': ',
    '\n',
    '{',
    '}',
    '"',
    '1',
    '- ',
    '&a ',
    '*a',
    '!!',
    '? ',
    '  ',
  );
  fc.assert(
    fc.property(fc.array(piece), (pieces) => {
      try {
        expect(withPreset(readSettings(pieces.join(''), 'f')).alpha).toBeTypeOf('number');
      } catch (error) {
        expect(error).toBeInstanceOf(Problem);
      }
    }),
  );
});
