<!-- One lesson: predict, look, explain, hand in. What is typed is kept in this browser. -->
<script lang="ts">
  import { onMount, untrack } from 'svelte';
  import { messageOf } from '../../core/errors.ts';
  import { evidenceFor, suits, type Evidence } from '../../lab/lessons/evidence.ts';
  import { LESSONS, type LessonName } from '../../lab/lessons/lessons.ts';
  import { handIn, parseSheet, type Sheet } from '../../lab/lessons/sheet.ts';
  import { MIN_ITEMS } from '../../lab/statistics.ts';
  import { download, safeName } from '../../platform/browser/files.ts';
  import { readItem, writeItem } from '../../platform/browser/web-storage.ts';
  import { KeptExperiments, type Kept } from '../lab/experiments.svelte.ts';
  import { StudyChoices } from '../lab/form.svelte.ts';
  import { useState } from '../session/session.ts';
  import { formatDate, modelName } from '../shared/words.ts';
  import Findings from './Findings.svelte';

  let { name }: { name: LessonName } = $props();

  const experiments = useState(KeptExperiments);
  const form = useState(StudyChoices);
  const lesson = $derived(LESSONS[name]);
  const key = `citeloop.lesson.${untrack(() => name)}`;
  let unsaved: boolean = $state(false);
  let sheet: Sheet = $state(parseSheet(readItem('localStorage', key)));
  let clearing: boolean = $state(false);
  let picked: string | undefined = $state();

  $effect(() => {
    if (!writeItem('localStorage', key, JSON.stringify(sheet))) unsaved = true;
  });
  onMount(() => void experiments.attempt(() => experiments.refresh()));

  const sources = $derived((experiments.all ?? []).filter((kept) => suits(name, kept)));
  const source = $derived(
    sources.find(({ id }) => id === picked) ??
      sources.findLast(({ recorded }) => recorded) ??
      sources[0],
  );
  const evidence = $derived(
    source && evidenceFor(name, source, (result) => experiments.open(source.id, result)),
  );
  const judged = $derived(sheet.judged[source?.id ?? ''] ?? {});

  function describe({ recorded, experiment: { dataset, models, created } }: Kept): string {
    const whose = recorded ? 'The recorded study' : `My run of ${formatDate(created)}`;
    return `${whose}: ${modelName(models.generator)} on ${dataset.name}`;
  }

  function prepareLab(): void {
    form.preset = 'conditions';
    [form.strategies, form.data, form.limit] = [
      lesson.strategies.join(', '),
      ['factbook-noisy'],
      MIN_ITEMS + 5,
    ];
    form.wanted = true;
  }

  function save(found: Evidence): void {
    const page = handIn(name, sheet, found, { source: describe(source!), judged });
    download(`${safeName(`${sheet.student} ${lesson.title}`)}.html`, 'text/html', [page]);
  }
</script>

<div class="stack page">
  <div class="stack">
    <p class="small"><a class="action" href="#/lessons">All lessons</a></p>
    <h1>{lesson.title}</h1>
    <p>{lesson.background}</p>
    {#if unsaved}<p class="small caveat">
        This browser will not keep your work. Hand it in before you leave the page.
      </p>{/if}
  </div>

  <section class="stack">
    <h2 class="serif">1. Predict</h2>
    <fieldset class="card stack tight" disabled={sheet.committed}>
      <legend class="unseen">{lesson.prediction.question}</legend>
      <p aria-hidden="true">{lesson.prediction.question}</p>
      {#each lesson.prediction.choices as choice (choice)}
        <label>
          <input type="radio" name="prediction" value={choice} bind:group={sheet.prediction} />
          {choice}
        </label>
      {/each}
    </fieldset>
    <p>
      <button
        class={{ primary: !sheet.committed }}
        disabled={!sheet.prediction}
        aria-disabled={sheet.committed}
        onclick={() => (sheet.committed = true)}
      >
        {sheet.committed ? 'Your prediction is final' : 'Commit to it'}
      </button>
    </p>
  </section>

  {#if sheet.committed}
    <section class="stack">
      <h2 class="serif">2. Look</h2>
      {#if experiments.problem}<p class="problem" role="alert">{experiments.problem}</p>{/if}
      <div class="row small">
        <label class="row">
          Runs
          <select bind:value={() => source?.id, (id) => (picked = id)}>
            {#each sources as kept (kept.id)}<option value={kept.id}>
                {describe(kept)}
              </option>{/each}
          </select>
        </label>
        <a class="action" href="#/lab" onclick={prepareLab}>Make your own in the Lab</a>
      </div>
    </section>
    {#await evidence then found}
      {#if found}
        <Findings
          evidence={found}
          guide={lesson.guide}
          {judged}
          onjudge={(claim, supported) =>
            (sheet.judged[source!.id] = { ...judged, [claim]: supported })}
        />
        {#if found.claims.every((claim) => claim.key in judged)}
          <section class="stack">
            <h2 class="serif">3. Explain</h2>
            {#each lesson.questions as question, i (question)}
              <label class="stack tight">
                {question}
                <textarea
                  rows="4"
                  dir="auto"
                  bind:value={
                    () => sheet.answers[i] ?? '',
                    (text) =>
                      (sheet.answers = lesson.questions.map((_, n) =>
                        n === i ? text : (sheet.answers[n] ?? ''),
                      ))
                  }></textarea>
              </label>
            {/each}
          </section>
          <section class="stack">
            <h2 class="serif">4. Hand in</h2>
            <p class="small soft">
              One page with your prediction, the results and your answers. It opens in any browser,
              and prints.
            </p>
            <div class="row">
              <label class="row">
                Your name <input
                  type="text"
                  dir="auto"
                  autocomplete="off"
                  bind:value={sheet.student}
                />
              </label>
              <button class="primary" onclick={() => save(found)}>Save the page</button>
            </div>
          </section>
        {/if}
      {/if}
    {:catch error}
      <p class="problem" role="alert">{messageOf(error)}</p>
    {/await}
    <p class="row small">
      <button aria-expanded={clearing} onclick={() => (clearing = !clearing)}>
        {clearing ? 'Keep my work' : 'Start again'}
      </button>
      {#if clearing}<button onclick={() => ([sheet, clearing] = [parseSheet(null), false])}>
          Clear this lesson for good
        </button>{/if}
    </p>
  {/if}
</div>

<style>
  /* Tables get the whole width. */
  .page {
    max-width: none;
    margin-inline: 0;
  }
  .page :global(:is(p, .card:not(:has(table)), label.stack)) {
    max-width: 52rem;
  }
  label {
    min-width: 0;
    max-width: 100%;
  }
  fieldset:disabled label:has(:checked) {
    font-weight: 600;
  }
  [aria-disabled='true'] {
    border-color: transparent;
    color: var(--soft);
    background: var(--wash);
    cursor: default;
  }
</style>
