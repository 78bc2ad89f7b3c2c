<!-- Parts that few visits show are fetched when they do, to keep the first load small. This is for when that fails. -->
<script lang="ts">
  import { missingCode } from '../../core/errors.ts';
</script>

<p class="small problem">{missingCode().message}</p>
