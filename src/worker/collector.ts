import { collectGarbage } from './garbage.ts';

/* Frees what ended workers have left. On the page's own thread that would stall playback. */

collectGarbage();
close();
