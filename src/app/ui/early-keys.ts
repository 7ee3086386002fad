/* What is typed between the click on a popover's button and its opening is meant for the popover. */

const NAMED_KEYS = ['Backspace', 'Enter', 'Escape', 'ArrowDown', 'ArrowUp'];

export function canRetype({ key, ctrlKey, metaKey, altKey }: KeyboardEvent): boolean {
  // Windows reports AltGr as Ctrl and Alt.
  return !metaKey && (!ctrlKey || altKey) && (key.length === 1 || NAMED_KEYS.includes(key));
}

/** Presses a key on what has the focus. A browser types nothing for a key from a script, so that is done here. */
export function retype(key: string): void {
  const target = document.activeElement;
  if (!target?.dispatchEvent(new KeyboardEvent('keydown', { key, bubbles: true, cancelable: true }))) return;
  if (!target.matches(':is(input, textarea):read-write')) return;
  if (key === 'Backspace') document.execCommand('delete');
  else if (key.length === 1) document.execCommand('insertText', false, key);
  else if (key === 'Enter' && target instanceof HTMLInputElement) target.form?.requestSubmit();
  else if (key === 'Enter') document.execCommand('insertLineBreak');
}
