<!-- The answers, tables and checked reports that this browser has kept. -->
<script lang="ts">
  import { count } from '../../core/text/units.ts';
  import { answerStore } from '../../platform/browser/answer-store.ts';
  import { readForm } from '../../platform/browser/check-form.ts';
  import { checkStore } from '../../platform/browser/check-store.ts';
  import { tableStore } from '../../platform/browser/table-store.ts';
  import { useSession } from '../session/session.ts';
  import { formatDate, TABLE_ADDRESS } from '../shared/words.ts';
  import Kept from './Kept.svelte';

  const { library } = useSession();
</script>

<Kept
  heading="Past answers"
  noun="past answer"
  empty="Each answer from Ask is kept here, with its passages."
  items={library.answers}
  describe={({ id, question, created, strategy, outcome }) => ({
    name: question,
    about: `The answer to “${question}”`,
    address: `#/answers/${id}`,
    details: [outcome, strategy, formatDate(created)],
  })}
  remove={answerStore.remove}
  putBack={answerStore.putBack}
/>
{#if library.tables.length > 0}
  <Kept
    heading="Tables of answers"
    noun="table"
    items={library.tables}
    describe={({ id, questions, documents, collection, created }) => ({
      name: questions.join(' · '),
      about: `The table on ${collection.name}`,
      address: `${TABLE_ADDRESS}/${id}`,
      details: [`${count(documents.length, 'file')} of ${collection.name}`, formatDate(created)],
    })}
    remove={tableStore.remove}
    putBack={tableStore.putBack}
  />
{/if}
<Kept
  heading="Checked reports"
  noun="checked report"
  empty="Each report from Check is kept here, with its sources and your changes."
  items={library.checks}
  describe={({ id, title, checked, outcome }) => ({
    name: title,
    about: `The check of “${title}”`,
    address: `#/check/${id}`,
    details: [outcome, formatDate(checked)],
  })}
  remove={(ids) => checkStore.remove(ids, readForm().inputs.files)}
  putBack={checkStore.putBack}
/>
