// The browser's question before a page with unsaved work is closed.

/** Returns a switch for the warning. The page warns while any one switch is on. */
export function leavingWarning(): (isOn: boolean) => void {
  const warn = (event: Event): void => event.preventDefault();
  return (isOn) => {
    if (isOn) addEventListener('beforeunload', warn);
    else removeEventListener('beforeunload', warn);
  };
}
