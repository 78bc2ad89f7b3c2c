// Shows a dialog that Back closes, as people expect of one that fills a phone's screen.

export function showModal(dialog: HTMLDialogElement): () => void {
  const mark = Math.random();
  const isOnTop = (): boolean => (history.state as { dialog?: number } | null)?.dialog === mark;
  const onBack = (): void => void (isOnTop() || dialog.close());
  history.pushState({ dialog: mark }, '');
  addEventListener('popstate', onBack);
  dialog.showModal();
  return () => {
    removeEventListener('popstate', onBack);
    if (isOnTop()) history.back();
  };
}
