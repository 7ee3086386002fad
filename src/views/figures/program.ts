import { grouped } from '../../text/phrases.ts';
import { layOutRanks } from '../program/rank-rows.ts';
import { ranksOnPage } from '../program/rank-state.ts';
import { stepTitle } from '../words/narration.ts';
import { HEADING_HEIGHT, headingPanel, toPanel, type Figure } from './figure.ts';
import { FINDINGS_HEIGHT, findingsPanel } from './findings.ts';
import { figureSize, headline, trackFor, UNFINISHED, type FigureSource, type TitledRun } from './runs.ts';

/** A program's calls, arrays and output at a position of the clock, as tall as that takes. */
export function programFigure(subject: FigureSource, run: TitledRun, position: number): Figure {
  const { scenario, display, clock, theme } = subject;
  const { title: name, choice, recording, log } = run;
  const { width } = figureSize(subject);
  const playhead = trackFor(subject, clock).playhead(recording, position);
  const rows = layOutRanks({
    program: choice,
    recording,
    log,
    playhead,
    selected: display.rank,
    theme,
    width,
  });
  const [first, end] = ranksOnPage(scenario.ranks, display.rank);
  const part = end - first < scenario.ranks ? `Ranks ${grouped(first)}–${grouped(end - 1)} · ` : '';
  const title = headline(scenario, [name]);
  const bottom = HEADING_HEIGHT + rows.height;
  const isFaulty = recording.problems.length > 0;
  return {
    title,
    width,
    height: bottom + (isFaulty ? FINDINGS_HEIGHT : 0),
    background: theme.surface,
    panels: [
      headingPanel(
        title,
        part + stepTitle(recording, playhead.step) + (recording.verdict ? '' : UNFINISHED),
        width,
        theme,
      ),
      toPanel({ x: 0, y: HEADING_HEIGHT, width, height: rows.height }, rows.shapes),
      ...(isFaulty ? [findingsPanel(recording, { x: 0, y: bottom, width }, theme)] : []),
    ],
  };
}
