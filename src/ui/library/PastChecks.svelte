<!-- The checked reports that this browser has kept. -->
<script lang="ts">
  import { count } from '../../core/text/units.ts';
  import { readForm } from '../../platform/browser/check-form.ts';
  import { checkStore } from '../../platform/browser/check-store.ts';
  import type { PastCheck } from '../../platform/browser/library-db.ts';
  import { useSession, useState } from '../session/session.ts';
  import { formatDate } from '../shared/words.ts';
  import { Removals } from './removals.svelte.ts';
  import Rows from './Rows.svelte';

  const { library } = useSession();
  const { checks } = $derived(library);
  const removals = useState(Removals);

  function remove(chosen: readonly PastCheck[]): void {
    void removals.attempt(async () => {
      const removed = await checkStore.remove(
        chosen.map(({ id }) => id),
        readForm().inputs.files,
      );
      if (removed.length === 0) return undefined;
      const what =
        removed.length > 1
          ? `${count(removed.length, 'checked report')} were`
          : `The check of “${removed[0]!.report.title}” was`;
      return { message: `${what} removed.`, undo: () => checkStore.putBack(removed) };
    });
  }

  function clear(): void {
    if (confirm(`Remove all ${count(checks.length, 'checked report')} from this browser?`))
      remove(checks);
  }
</script>

<section class="stack" aria-labelledby="checked">
  <div class="row spread">
    <h2 id="checked">Checked reports</h2>
    {#if checks.length > 1}<button class="small quiet slim" onclick={clear}>
        Remove all checks
      </button>{/if}
  </div>
  {#if checks.length === 0}
    <p class="small soft">
      Each report from Check is kept here, with its sources and your changes.
    </p>
  {:else}
    <Rows
      items={checks}
      noun="reports"
      nameOf={({ title }) => title}
      keyOf={({ id }) => id}
      onremove={(check) => remove([check])}
    >
      {#snippet row({ id, title, checked, outcome })}
        <a class="action full" href="#/check/{id}" dir="auto">{title}</a>
        <span class="soft">{outcome} · {formatDate(checked)}</span>
      {/snippet}
    </Rows>
  {/if}
</section>

<style>
  a {
    font-size: 1rem;
  }
</style>
