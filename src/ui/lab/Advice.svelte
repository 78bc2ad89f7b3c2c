<!-- The decision tree, as three questions. Only branches that were run can be chosen. -->
<script lang="ts">
  import { conditionTerm, meaningOf } from '../../lab/glossary.ts';
  import { shortName } from '../../lab/report/groups.ts';
  import { RETRIEVAL_WORDS } from '../../lab/report/layout.ts';
  import { BUDGET_WORDS, type Recommendation } from '../../lab/report/recommend.ts';

  let { leaves }: { leaves: Recommendation[] } = $props();

  type Level = 'retrieval' | 'budget' | 'backbone';
  const answers: Partial<Record<Level, string>> = $state({ budget: 'any' });

  const walk = $derived.by(() => {
    const { unlabelled, ...labelled } = RETRIEVAL_WORDS;
    const levels: [Level, string, Record<string, string>][] = [
      [
        'retrieval',
        'How clean is your retrieval?',
        {
          ...labelled,
          ...(leaves.some((leaf) => leaf.retrieval === 'unlabelled') && { unlabelled }),
        },
      ],
      ['budget', 'What can you spend?', BUDGET_WORDS],
      [
        'backbone',
        'Which model?',
        Object.fromEntries(leaves.map(({ backbone }) => [backbone, shortName(backbone)])),
      ],
    ];
    let left = leaves;
    const questions = levels.map(([level, question, words]) => {
      const run = left.map((leaf): string => leaf[level]);
      const answer = run.find((value) => value === answers[level]) ?? run[0];
      left = left.filter((leaf) => leaf[level] === answer);
      return { level, question, words, run, answer };
    });
    return { questions, reached: left };
  });
</script>

<section class="card roomy columns loose" style:--column="22rem" aria-labelledby="advice">
  <div class="stack tight" aria-live="polite">
    <h2 id="advice" class="eyebrow">What to deploy</h2>
    {#each walk.reached as { group, strategy, reason } (group)}
      {#if walk.reached.length > 1}<p class="small soft">On {group}:</p>{/if}
      <p class="name">{strategy ? `Use ${strategy}` : 'No winner yet'}</p>
      <p>{reason}</p>
      {#if strategy}<p class="small soft">{meaningOf(conditionTerm(strategy, 'cited'))}</p>{/if}
    {/each}
  </div>
  <div class="stack small">
    {#each walk.questions as { level, question, words, run, answer } (level)}
      <fieldset>
        <legend class="soft">{question}</legend>
        <div class="row">
          {#each Object.entries(words) as [value, text] (value)}
            <label>
              <input
                type="radio"
                name={level}
                checked={value === answer}
                disabled={!run.includes(value)}
                onchange={() => (answers[level] = value)}
              />
              {text}{run.includes(value) ? '' : ' (not run)'}
            </label>
          {/each}
        </div>
      </fieldset>
    {/each}
  </div>
</section>

<style>
  .name {
    font: 600 1.75rem / 1.2 var(--serif);
  }
  legend {
    padding: 0 0 0.25rem;
  }
  .row {
    gap: 0.25rem 1.1rem;
  }
  label {
    display: flex;
    align-items: center;
    gap: 0.4rem;
    min-height: max(1.5rem, var(--target));
    overflow-wrap: anywhere;
  }
  label:has(:disabled) {
    color: var(--soft);
  }
  input {
    margin: 0;
  }
</style>
