<!-- One Run: the answer as it is written and checked, its passages, and how it came about. -->
<script lang="ts">
  import type { Snippet } from 'svelte';
  import { caveats, describeResult, withReferences } from '../../answer/describe.ts';
  import { readAnswer, writeAnswer } from '../../core/text/answer.ts';
  import { count } from '../../core/text/units.ts';
  import { explain } from '../../core/verify/report.ts';
  import { fails } from '../../core/verify/verdicts.ts';
  import { useSession, useState } from '../session/session.ts';
  import Passages from '../shared/Passages.svelte';
  import Sentence from '../shared/Sentence.svelte';
  import Unloaded from '../shared/Unloaded.svelte';
  import { STAGES } from '../shared/words.ts';
  import Working from '../shared/Working.svelte';
  import Actions from './Actions.svelte';
  import ExplainButton from './ExplainButton.svelte';
  import { Explaining } from './explaining.svelte.ts';
  import Headway from './Headway.svelte';
  import Layout from './Layout.svelte';
  import type { LiveActions, ShownRun } from './shown.ts';
  import Trace from './Trace.svelte';

  interface Props {
    answer: ShownRun;
    paired?: boolean;
    /** Whether the question above it is as it was typed, and not as it was understood. */
    underTyped?: boolean;
    /** Absent for an answer that was made earlier, and read from a store. */
    live?: LiveActions;
    /** Stands in place of the passages, until a citation is opened. */
    beside?: Snippet;
    /** A note under the answer's sentences. */
    under?: Snippet;
  }
  let { answer, paired = false, underTyped = false, live, beside, under }: Props = $props();

  const { library, search, loaded } = useSession();
  const explaining = useState(Explaining);
  const recorded = $derived(!live);
  const { run, stage, text, checked = [], headway, done, writer = null } = $derived(answer);
  const writing = $derived(stage === 'draft' || stage === 'revise');
  const sentences = $derived(done ? run.sentences : checked);
  /** What has no verdict yet. */
  const pending = $derived.by(() => {
    if (run.reading) return '';
    if (sentences.length === 0) return (writing && text) || run.answer;
    const soFar = stage === 'draft' ? text : run.answer;
    return done ? '' : writeAnswer(readAnswer(soFar, run.passages.length).slice(sentences.length));
  });
  /** A new object at each click, so that a second click on one citation scrolls again. */
  let opened: { sentence: number; passage: number } | null = $state.raw(null);

  let sharing: boolean = $state(false);

  const selected = $derived(
    explaining.selection?.run === run ? explaining.selection.sentence : null,
  );
  const firstClaim = $derived(run.sentences.findIndex(({ verdict }) => verdict !== 'no-claim'));
  const explainable = $derived(done && !recorded && firstClaim >= 0);

  const ASIDES = ['critique', 'segment', 'query', 'sample'];
  const aside = $derived(
    ASIDES.includes(stage) || run.reading || (stage === 'revise' && sentences.length > 0),
  );
  const status = $derived.by(() => {
    if (headway) return 'Measuring what the model relied on…';
    if (!done && loaded.writer.silent > 0) return 'Waiting for the server…';
    if (!done && run.reading)
      return `Read ${run.reading.read.toLocaleString('en')} of ${count(run.reading.passages, 'passage')}…`;
    if (!done) return writing && !text ? 'Reading the passages…' : `${STAGES[stage].doing}…`;
    return describeResult(run);
  });
  const evidence = $derived(
    sentences
      .filter((sentence, i) => (opened ? i === opened.sentence : sentence.verdict === 'supported'))
      .flatMap((sentence) => sentence.evidence),
  );
</script>

<div class={paired ? 'stack loose' : 'beside'}>
  <div class="stack loose">
    <article
      class="card roomy stack"
      data-run={recorded ? 'recorded' : done ? 'live' : undefined}
      aria-busy={!done}
    >
      <header class="row spread">
        <h2 class="eyebrow">Answer{paired ? `: ${run.strategy}` : ''}</h2>
        <p class={['small soft', { working: !done }]} role="status">{status}</p>
      </header>

      {#if run.asked}
        <p class="row spread small">
          <span dir="auto">
            {#if !underTyped}<span class="soft">Asked as:</span> {run.asked}{:else}<span
                class="soft"
              >
                Understood as:
              </span>
              {run.question}{/if}
          </span>
          {#if done && live}
            <button class="quiet slim" disabled={loaded.busy} onclick={() => live.askAsTyped()}>
              Ask it as typed
            </button>
          {/if}
        </p>
      {/if}

      <div class="prose stack" dir="auto">
        <Layout {sentences}>
          {#snippet one(i)}
            {const sentence = $derived(sentences[i]!)}
            <Sentence
              {sentence}
              sources={run.passages}
              opened={selected === null && opened?.sentence === i ? opened.passage : undefined}
              onopen={(passage) => {
                if (selected !== null) explaining.hide();
                opened = { sentence: i, passage };
              }}
              cut={done && run.truncated && i === sentences.length - 1}
              selected={selected === i}
            >
              {#if explainable && sentence.verdict !== 'no-claim'}
                <ExplainButton selection={{ run, writer, sentence: i }} />
              {/if}
            </Sentence>
            {#if (fails(sentence) || sentence.doubtful) && explain(sentence)}
              <p class={['why', sentence.doubtful ? 'caveat' : 'soft']}>{explain(sentence)}</p>
            {/if}
            <Working {sentence} />
          {/snippet}
        </Layout>
        {#if pending}<p class="soft lines">{pending}</p>{/if}
      </div>
      {@render under?.()}
      {#if run.reading && !done}
        <progress aria-label="Passages read" max={run.reading.passages} value={run.reading.read}
        ></progress>
      {/if}
      {#if headway}<Headway {headway} />{/if}
      {#if aside && text}<p class="small soft">{text}</p>{/if}

      {#if done}
        {#each caveats(run) as caveat (caveat)}<p class="caveat small">{caveat}</p>{/each}
        {#if answer.unsaved}<p class="caveat small">
            This answer was not saved. {answer.unsaved}
          </p>{/if}
        {#if search.keywordOnly && !recorded}
          <p class="caveat small">Search was by keyword only. {search.keywordOnly}</p>
        {/if}
        <Actions
          text={withReferences(run)}
          strategy={run.strategy}
          oncompare={run.stopped || run.reading ? undefined : live?.compare}
        >
          {#if explainable}
            <ExplainButton
              selection={{ run, writer, sentence: firstClaim }}
              label="What it relied on"
            />
          {/if}
          <button class="quiet" aria-expanded={sharing} onclick={() => (sharing = !sharing)}>
            Share
          </button>
        </Actions>
        {#if sharing}
          {#await import('./Share.svelte') then { default: Share }}
            <Share runs={[run]} />
          {:catch}
            <Unloaded />
          {/await}
        {/if}
      {/if}
    </article>
    {#if run.tree && run.settings.self_rag}
      {#await import('./SearchTree.svelte') then { default: SearchTree }}
        <SearchTree
          {run}
          {done}
          tree={run.tree}
          settings={run.settings.self_rag}
          onagain={live && ((weights) => live.askAgain(run, weights))}
          onopen={(passage) => {
            explaining.hide();
            opened = { sentence: -1, passage };
          }}
        />
      {:catch}
        <Unloaded />
      {/await}
    {/if}
    {#if done}<Trace {run} />{/if}
  </div>

  {#if explaining.selection?.run === run}
    {#await import('./Reliance.svelte') then { default: Reliance }}
      <Reliance selection={explaining.selection} />
    {:catch}
      <Unloaded />
    {/await}
  {:else if beside && !opened}
    {@render beside()}
  {:else}
    <Passages
      passages={run.passages}
      collection={library.find(run.collection?.id)?.id}
      heading={paired ? `Passages: ${run.strategy}` : 'Passages'}
      cited={sentences.flatMap((sentence) => sentence.citations)}
      {evidence}
      {opened}
    />
  {/if}
</div>

<style>
  .prose {
    min-height: 1.75em;
    font: clamp(1.15rem, 2.5vw, 1.35rem) / 1.75 var(--serif);
  }
  .why {
    font: 0.875rem / 1.5 var(--sans);
  }
</style>
