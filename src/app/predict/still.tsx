import { useEffect, useMemo, useRef, type JSX, type MouseEvent } from 'react';
import { DEFAULT_DISPLAY, START } from '../../scenario/links/display.ts';
import type { FullScenario } from '../../scenario/scenario.ts';
import type { Crop } from '../../views/buffers/buffers.ts';
import { stillScene, type Sketch } from '../../views/buffers/still.ts';
import { chooseBands, longestBufferBytes } from '../../views/memory/bands.ts';
import { gatherFacts } from '../../views/model/facts.ts';
import { Recording } from '../../views/model/recording.ts';
import { rankWindow } from '../../views/model/window.ts';
import type { Target } from '../../views/paint/scene.ts';
import { THEMES } from '../../views/paint/theme.ts';
import { buildTables } from '../../views/words/tables.ts';
import { useSize } from '../ui/use-size.ts';
import { MOST_TABLE_RANKS, TextTables } from '../stage/buffer-tables.tsx';
import { Painter } from '../stage/painter.ts';
import { useTheme } from '../theme/theme.ts';
import './still.css';

interface Props extends Crop {
  scenario: FullScenario;
  recording: Recording;
  /** The step that is done. */
  step: number;
  input?: boolean;
  numbers?: boolean | undefined;
  sketch?: Sketch;
  onPick?: (target: Target) => void;
}

/** The buffers at one moment. It ignores the transport, so no key can make it show what comes next. */
export function Still(props: Props): JSX.Element {
  const {
    scenario,
    recording,
    step,
    input,
    numbers = false,
    only,
    noArcs,
    fullBytes,
    sketch,
    onPick,
  } = props;
  const theme = THEMES[useTheme(({ name }) => name)];
  const [ref, size] = useSize();
  const canvas = useRef<HTMLCanvasElement>(null);
  const display = useMemo(
    () => ({ ...DEFAULT_DISPLAY, input, numbers, rank: sketch?.from }),
    [input, numbers, sketch?.from],
  );
  const scene = useMemo(() => {
    if (!size?.width || !size.height) return undefined;
    const { op, network } = scenario;
    const playhead = { step, progress: 1 };
    const frame = {
      recording,
      op,
      network,
      playhead,
      display,
      theme,
      ...size,
      hover: undefined,
      scrollTop: 0,
    };
    return stillScene(frame, { only, noArcs, fullBytes }, sketch);
  }, [scenario, recording, step, display, theme, size, only, noArcs, fullBytes, sketch]);

  useEffect(() => {
    const paint = (): void => {
      if (!canvas.current || !scene || !size) return;
      canvas.current.width = Math.round(size.width * devicePixelRatio);
      canvas.current.height = Math.round(size.height * devicePixelRatio);
      new Painter(canvas.current).paint(scene.layers, devicePixelRatio, theme.surface);
    };
    paint();
    document.fonts.addEventListener('loadingdone', paint);
    return () => document.fonts.removeEventListener('loadingdone', paint);
  }, [scene, size, theme]);

  const targetUnderPointer = ({ nativeEvent }: MouseEvent): Target | undefined =>
    onPick && scene?.pick({ x: nativeEvent.offsetX, y: nativeEvent.offsetY });
  const tables =
    scenario.ranks > MOST_TABLE_RANKS
      ? []
      : buildTables(recording, rankWindow(scenario.ranks), step, display);
  return (
    <div className="still" ref={ref}>
      <canvas
        ref={canvas}
        aria-hidden="true"
        onPointerMove={(event) =>
          (event.currentTarget.style.cursor = targetUnderPointer(event) ? 'pointer' : '')
        }
        onClick={(event) => {
          const target = targetUnderPointer(event);
          if (target) onPick?.(target);
        }}
      />
      <TextTables
        ranks={scenario.ranks}
        tables={only === 'input' ? tables.slice(0, 1) : only ? tables.slice(-1) : tables}
      />
    </div>
  );
}

/** The buffers before any run. A run's own recording would reveal its algorithm by where the rows are cut. */
export function StartStill({ scenario, numbers }: Pick<Props, 'scenario' | 'numbers'>): JSX.Element {
  const recording = useMemo(() => new Recording(gatherFacts(scenario)), [scenario]);
  return <Still scenario={scenario} recording={recording} step={START} input noArcs numbers={numbers} />;
}

/** What a collective is given, and what it leaves. */
export function BeforeAndAfter({ scenario, recording }: Pick<Props, 'scenario' | 'recording'>): JSX.Element {
  const hasInput = scenario.collective !== 'bcast' && scenario.collective !== 'barrier';
  const fullBytes = longestBufferBytes(
    chooseBands(recording, rankWindow(scenario.ranks), { input: true, scratch: false }),
  );
  const shared = { scenario, recording, noArcs: true, fullBytes, numbers: scenario.inputs !== undefined };
  return (
    <div className="before-and-after">
      <figure>
        <figcaption>Before</figcaption>
        <Still {...shared} step={START} input only={hasInput ? 'input' : 'output'} />
      </figure>
      <figure>
        <figcaption>After</figcaption>
        <Still {...shared} step={recording.trace.steps - 1} only="output" />
      </figure>
    </div>
  );
}
