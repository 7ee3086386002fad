import { create } from 'zustand';

/** Whether the dialog that makes an assignment is open. */
export const useMaker = create(() => false);

export const openMaker = (): void => useMaker.setState(true, true);
export const closeMaker = (): void => useMaker.setState(false, true);

// It would be about another scenario, or turn up again on the way back from Learn.
addEventListener('hashchange', closeMaker);
