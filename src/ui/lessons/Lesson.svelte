<!-- One lesson: predict, look, explain, hand in. What is typed is kept in this browser. -->
<script lang="ts">
  import { onMount } from 'svelte';
  import { messageOf } from '../../core/errors.ts';
  import { evidenceFor, suits, type Evidence } from '../../lab/lessons/evidence.ts';
  import { describeOtherRuns, handIn } from '../../lab/lessons/hand-in.ts';
  import { LESSONS, type LessonName } from '../../lab/lessons/lessons.ts';
  import { parseSheet, type Sheet } from '../../lab/lessons/sheet.ts';
  import { MIN_ITEMS } from '../../lab/statistics.ts';
  import { download, safeName } from '../../platform/browser/files.ts';
  import { KeptExperiments, type Kept } from '../lab/experiments.svelte.ts';
  import { StudyChoices } from '../lab/form.svelte.ts';
  import { earlierStudy, isOfEarlierStudy } from '../lab/recorded-study.ts';
  import { useState } from '../session/session.ts';
  import { formatDate, modelName } from '../shared/words.ts';
  import Findings from './Findings.svelte';
  import { Students } from './students.svelte.ts';
  import Who from './Who.svelte';

  let { name }: { name: LessonName } = $props();

  const experiments = useState(KeptExperiments);
  const form = useState(StudyChoices);
  const students = useState(Students);
  const lesson = $derived(LESSONS[name]);
  const sheet = $derived(students.sheetOf(name));
  const change = (changed: (stored: Sheet) => Partial<Sheet>): void =>
    students.change(name, changed);
  let clearing: boolean = $state(false);

  onMount(() => void experiments.attempt(() => experiments.refresh()));

  const usedEarlier = $derived(
    [sheet.runs?.id ?? '', sheet.answered_on?.id ?? '', ...Object.keys(sheet.judged)].some(
      isOfEarlierStudy,
    ),
  );
  let earlier: Kept[] | null = $state.raw(null);
  $effect(() => {
    if (!usedEarlier || earlier) return;
    void experiments
      .attempt(async () => (earlier = await earlierStudy()))
      .then(() => (earlier ??= []));
  });

  /** Null until all have been read. */
  const offered = $derived(
    usedEarlier ? experiments.all && earlier && [...earlier, ...experiments.all] : experiments.all,
  );
  const sources = $derived((offered ?? []).filter((kept) => suits(name, kept)));
  /** Runs that were chosen and are gone are not replaced without a word. */
  const source = $derived(
    sheet.runs
      ? sources.find(({ id }) => id === sheet.runs!.id)
      : (sources.find(({ id }) => id in sheet.judged) ??
          sources.findLast(({ recorded }) => recorded) ??
          sources[0]),
  );
  const runs = $derived(source && { id: source.id, name: describe(source) });
  const evidence = $derived(
    source &&
      evidenceFor(
        name,
        source,
        async (result) => source.recorded?.get(result) ?? experiments.open(source.id, result),
      ),
  );

  function judge(claim: string, supported: boolean): void {
    const { id } = runs!;
    change(({ judged, revealed }) =>
      revealed.includes(id)
        ? {}
        : { runs, judged: { ...judged, [id]: { ...judged[id], [claim]: supported } } },
    );
  }

  function answer(i: number, text: string): void {
    change(({ answers }) => ({
      runs,
      answered_on: runs,
      answers: lesson.questions.map((_, n) => (n === i ? text : (answers[n] ?? ''))),
    }));
  }

  function choose(id?: string): void {
    const chosen = sources.find((kept) => kept.id === id);
    if (chosen) change(() => ({ runs: { id: chosen.id, name: describe(chosen) } }));
  }

  function startAgain(): void {
    change(({ restarts }) => ({
      ...parseSheet(null),
      runs: undefined,
      answered_on: undefined,
      restarts: restarts + 1,
    }));
    clearing = false;
  }

  function describe({ id, recorded, experiment: { dataset, models, created } }: Kept): string {
    const study = isOfEarlierStudy(id) ? 'The earlier recorded study' : 'The recorded study';
    const whose = recorded ? study : `My run of ${formatDate(created)}`;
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
    const student = students.current!.name;
    const page = handIn(name, student, { ...sheet, runs }, found);
    download(`${safeName(`${student} ${lesson.title}`)}.html`, 'text/html', [page]);
  }
</script>

<div class="stack page">
  <div class="stack">
    <p class="small"><a class="action" href="#/lessons">All lessons</a></p>
    <h1>{lesson.title}</h1>
    <p>{lesson.background}</p>
    <Who />
  </div>

  {#if students.current}<section class="stack">
      <h2 class="serif">1. Predict</h2>
      <fieldset class="card stack tight" disabled={sheet.committed}>
        <legend class="unseen">{lesson.prediction.question}</legend>
        <p aria-hidden="true">{lesson.prediction.question}</p>
        {#each lesson.prediction.choices as choice (choice)}
          <label>
            <input
              type="radio"
              name="prediction"
              checked={sheet.prediction === choice}
              onchange={() => change(({ committed }) => (committed ? {} : { prediction: choice }))}
            />
            {choice}
          </label>
        {/each}
      </fieldset>
      <p>
        <button
          class={{ primary: !sheet.committed }}
          disabled={!sheet.prediction}
          aria-disabled={sheet.committed}
          onclick={() => change(() => ({ committed: true }))}
        >
          {sheet.committed ? 'Your prediction is final' : 'Commit to it'}
        </button>
      </p>
    </section>{/if}

  {#if students.current && sheet.committed}
    <section class="stack">
      <h2 class="serif">2. Look</h2>
      {#if experiments.problem}<p class="problem" role="alert">{experiments.problem}</p>{/if}
      <div class="row small">
        <label class="row">
          Runs
          <select bind:value={() => source?.id ?? '', choose}>
            {#each sources as kept (kept.id)}<option value={kept.id}>
                {describe(kept)}
              </option>{/each}
          </select>
        </label>
        <a class="action" href="#/lab" onclick={prepareLab}>Make your own in the Lab</a>
      </div>
      {#if offered && sheet.runs && !source}
        <p class="caveat">
          The runs that you chose ({sheet.runs.name}) are no longer here. Choose others. Your
          answers are kept.
        </p>
      {/if}
    </section>
    {#await evidence then found}
      {#if found && runs}
        {const revealed = $derived(found.claims.length === 0 || sheet.revealed.includes(runs.id))}
        <Findings
          evidence={found}
          guide={lesson.guide}
          judged={sheet.judged[runs.id] ?? {}}
          {revealed}
          onjudge={judge}
          onreveal={() => change((stored) => ({ revealed: [...stored.revealed, runs.id] }))}
        />
        {#if revealed}
          <section class="stack">
            <h2 class="serif">3. Explain</h2>
            {#if describeOtherRuns(sheet)}<p class="small caveat">
                {describeOtherRuns(sheet)}
              </p>{/if}
            {#each lesson.questions as question, i (question)}
              <label class="stack tight">
                {question}
                <textarea
                  rows="4"
                  dir="auto"
                  bind:value={() => sheet.answers[i] ?? '', (text: string) => answer(i, text)}
                ></textarea>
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
              <button class="primary" onclick={() => save(found)}>Save the page</button>
              <button onclick={() => students.leave()}>Finish, for the next student</button>
              {#if !students.current?.name.trim()}<p class="small caveat full">
                  You have not given your name at the top.
                </p>{/if}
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
      {#if clearing}<button onclick={startAgain}> Clear this lesson for good </button>{/if}
    </p>
  {/if}
</div>

<style>
  /* Tables get the whole width. */
  .page {
    max-width: none;
    margin-inline: 0;
  }
  .page :global(:is(p, .note, .card:not(:has(table)), label.stack)) {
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
