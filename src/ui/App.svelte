<!-- The frame of the page, and the choice of place by the address: docs/using/page.md lists them. -->
<script lang="ts">
  import { untrack } from 'svelte';
  import { MODELS } from '../models/catalogue.ts';
  import Ask from './ask/Ask.svelte';
  import { Asking } from './ask/asking.svelte.ts';
  import { Embedding } from './library/embedding.svelte.ts';
  import { provideSession, useSession, useState, type Session } from './session/session.ts';
  import { namesOf, TABLE_ADDRESS } from './shared/words.ts';

  let { session }: { session: Session } = $props();
  provideSession(untrack(() => session));
  const { device, inventory } = useSession();
  const asking = useState(Asking);
  const embedding = useState(Embedding);

  const PLACES = [
    { hash: '#/ask', name: 'Ask', view: Ask },
    { hash: '#/check', name: 'Check', load: () => import('./check/Check.svelte') },
    { hash: '#/lab', name: 'Lab', load: () => import('./lab/Lab.svelte') },
    { hash: '#/library', name: 'Library', load: () => import('./library/Library.svelte') },
    { hash: '#/lessons', name: 'Lessons', load: () => import('./lessons/Lessons.svelte') },
    { hash: '#/models', name: 'Models', load: () => import('./models/Models.svelte') },
    { hash: '#/credits', name: 'Credits', load: () => import('./credits/Credits.svelte') },
  ] as const;

  const RECORD = {
    hash: '',
    name: 'Record',
    load: () => import('./recorded/Record.svelte'),
  } as const;

  /** It is reached from Ask, which stays marked. */
  const TABLE = {
    hash: '#/ask',
    name: 'Table',
    load: () => import('./table/Table.svelte'),
  } as const;

  let hash: string = $state(location.hash);
  let main: HTMLElement;
  const place = $derived.by(() => {
    const isAt = (address: string): boolean => `${hash}/`.startsWith(`${address}/`);
    if (/^#\/(?:answers|shared)\//.test(hash)) return RECORD;
    return isAt(TABLE_ADDRESS) ? TABLE : (PLACES.find((one) => isAt(one.hash)) ?? PLACES[0]);
  });

  const unsaved = $derived(MODELS.filter(({ id }) => inventory.supply.stored[id]?.temporary));

  $effect(() => void (embedding.due && untrack(() => embedding.start())));

  $effect(() =>
    device.crashes.noteAnswering(asking.job.active ? (asking.thread.last?.question ?? null) : null),
  );

  function navigate(): void {
    hash = location.hash;
    main.focus({ preventScroll: true });
    scrollTo(0, 0);
  }
</script>

<svelte:window onhashchange={navigate} />
<svelte:head><title>{place.name} · Citeloop</title></svelte:head>

<div class="frame">
  <header>
    <a class="brand" href="#/ask"><img src="icon.svg" alt="" width="26" height="26" />Citeloop</a>
    <nav aria-label="Places">
      {#each PLACES.slice(0, -1) as { hash, name } (hash)}
        <a href={hash} aria-current={hash === place.hash ? 'page' : undefined}>{name}</a>
      {/each}
    </nav>
  </header>

  <main bind:this={main} tabindex="-1">
    {#if unsaved.length > 0}
      <p class="small caveat unsaved" role="status">
        This browser would not store {namesOf(unsaved)}, as happens in a private window or with a
        full disk.
        {unsaved.length > 1 ? 'They are' : 'It is'} held in memory for this visit only: after a reload,
        the download starts again.
      </p>
    {/if}
    {#if 'view' in place}
      <place.view />
    {:else}
      <!-- Other places' code is fetched when they are first visited, to keep the first load small. -->
      {#key hash}
        {#await place.load() then { default: View }}
          <View />
        {:catch}
          <p class="problem" role="alert">
            The {place.name} could not be loaded. Check the connection, and reload the page.
          </p>
        {/await}
      {/key}
    {/if}
  </main>

  <footer class="small soft">
    <p>
      {#if place.name === 'Check'}
        What you paste or drop stays on this device.
      {:else if place.name === 'Lab' || place.name === 'Library'}
        Your data stays on this device, unless the writer is an endpoint.
      {:else if inventory.chat}
        Your questions stay on this device.
      {:else}
        Your questions go to the endpoint you set, and nowhere else.
      {/if}
      A verdict is evidence, not proof.
    </p>
    <a class="action" href="#/credits">Credits and licences</a>
  </footer>
</div>

<style>
  .frame {
    display: flex;
    flex-direction: column;
    min-height: 100dvh;
    max-width: 76rem;
    margin-inline: auto;
    padding-inline: clamp(1rem, 3vw, 2rem);
  }
  header,
  footer {
    display: flex;
    flex-wrap: wrap;
    align-items: center;
    justify-content: space-between;
    gap: 0.25rem 1rem;
    padding-block: 1rem;
  }
  .brand {
    display: flex;
    align-items: center;
    gap: 0.5rem;
    min-height: var(--target);
    font: 600 1.25rem var(--serif);
    color: inherit;
    text-decoration: none;
  }
  nav a {
    display: inline-flex;
    align-items: center;
    justify-content: center;
    min-width: var(--target);
    min-height: var(--target);
    padding: 0.4rem clamp(0.35rem, 1.5vw, 0.9rem);
    font-size: clamp(0.85rem, 3.7vw, 1rem);
    border-radius: 0.5rem;
    color: var(--soft);
    font-weight: 500;
    text-decoration: none;
  }
  nav a:hover,
  nav a[aria-current] {
    color: var(--ink);
  }
  nav a[aria-current] {
    background: var(--wash);
    font-weight: 600;
  }
  main {
    flex: 1;
    padding-block: 0.75rem 3rem;
  }
  .unsaved {
    margin-bottom: 1rem;
  }
  footer {
    border-top: 1px solid var(--line);
  }
  @media (max-width: 40rem) {
    header {
      gap: 0;
      padding-block: 0.15rem 0;
    }
    nav {
      display: flex;
      flex: 1 1 100%;
      flex-wrap: wrap;
      justify-content: space-between;
      margin-inline: -0.6rem;
    }
    nav a {
      padding-inline: 0.25rem;
    }
    main {
      padding-top: 0.6rem;
    }
  }
</style>
