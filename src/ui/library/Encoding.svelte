<!-- Names a text file's encoding, for when the one that was detected garbles its letters. -->
<script lang="ts">
  interface Props {
    name: string;
    /** The one that it was read in, if it could be read. */
    current?: string;
    onchoose: (encoding: string) => void;
  }
  let { name, current = '', onchoose }: Props = $props();

  const ENCODINGS: Record<string, string> = {
    'utf-8': 'Unicode',
    'utf-16le': 'Unicode',
    'windows-1252': 'Western European',
    macintosh: 'Western European',
    cp850: 'Western European',
    'windows-1250': 'Central European',
    'iso-8859-2': 'Central European',
    'windows-1257': 'Baltic',
    'windows-1254': 'Turkish',
    'windows-1251': 'Cyrillic',
    'koi8-r': 'Cyrillic',
    'windows-1253': 'Greek',
    'windows-1255': 'Hebrew',
    'windows-1256': 'Arabic',
    'windows-1258': 'Vietnamese',
    'windows-874': 'Thai',
    gb18030: 'Simplified Chinese',
    big5: 'Traditional Chinese',
    shift_jis: 'Japanese',
    'euc-jp': 'Japanese',
    'euc-kr': 'Korean',
  };
  const value = $derived(current.toLowerCase());
</script>

<label class="row">
  <span class="soft">{current ? 'Read as' : 'Read it as'}</span>
  <select
    class="quiet"
    aria-label="Encoding of {name}"
    {value}
    onchange={({ currentTarget }) => onchoose(currentTarget.value)}
  >
    {#if !(value in ENCODINGS)}<option {value} disabled>
        {current || 'Choose an encoding'}
      </option>{/if}
    {#each Object.entries(ENCODINGS) as [encoding, script] (encoding)}
      <option value={encoding}>{script} ({encoding})</option>
    {/each}
  </select>
</label>

<style>
  label {
    gap: 0.4rem;
  }
  select {
    max-width: 100%;
    padding-block: 0.1rem;
  }
</style>
