<!-- A button that opens the file picker. Picking the same file twice counts twice. -->
<script lang="ts">
  interface Props {
    label: string;
    multiple?: boolean;
    /** It picks a folder, and gives every file in it. */
    folder?: boolean;
    onpick: (files: File[]) => void;
  }
  let { label, multiple = false, folder = false, onpick }: Props = $props();

  let input: HTMLInputElement;

  function picked(): void {
    const files = [...(input.files ?? [])];
    input.value = '';
    if (files.length > 0) onpick(files);
  }
</script>

<button type="button" onclick={() => input.click()}>{label}</button>
<input bind:this={input} type="file" hidden {multiple} webkitdirectory={folder} onchange={picked} />
