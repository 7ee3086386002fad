import { useEffect, useMemo, useState, type JSX } from 'react';
import type { Sheet } from '../../lessons/lesson.ts';
import type { Mark } from '../../lessons/progress.ts';
import { formatValue, type Worked } from '../../lessons/quoting.ts';
import { lessonLink } from '../../scenario/links/display.ts';
import { parseScenario } from '../../scenario/parse.ts';
import { guessPrompt, explainAnswer } from '../../views/words/prediction.ts';
import { runKey } from '../runs/runs.ts';
import { useStore } from '../shell/store.ts';
import { Transport } from '../playback/transport.tsx';
import { ChoiceAnswer, Fault, NumberAnswer, Outcome, type Marker } from '../predict/answers.tsx';
import { clearGuess, GuessForm, GuessPicture, useGuess, type Guessing } from '../predict/guess.tsx';
import { PageFrame, type CoursePosition } from './page-frame.tsx';
import { Prose, Words } from './prose.tsx';
import { LiveScene, VeiledScene } from './scene.tsx';
import { stage } from './staging.ts';
import { useIsPhone } from './use-phone.ts';
import { changeProgress, progress } from './use-progress.ts';
import { useWorked } from './use-worked.ts';

function Form(props: Marker & { worked: Worked; guessing: Guessing | undefined }): JSX.Element | null {
  const { worked, guessing, ...marker } = props;
  const { answer, options } = worked;
  if (answer === undefined) return guessing ? <GuessForm guessing={guessing} {...marker} /> : null;
  if (options.length > 0 || typeof answer === 'string')
    return <ChoiceAnswer options={options} answer={formatValue(answer)} {...marker} />;
  return <NumberAnswer answer={answer} {...marker} />;
}

function answerText({ answer, options }: Worked, guessing: Guessing | undefined): string {
  if (answer === undefined) return guessing ? explainAnswer(guessing.recording, guessing.prediction)[0] : '';
  const text = formatValue(answer);
  return `${options.find(({ key }) => key === text)?.label ?? text}.`;
}

/** A page that asks, and tells once it has an answer. */
export function QuestionPage({ spot, sheet }: { spot: CoursePosition; sheet: Sheet }): JSX.Element {
  const { lesson, page, seed } = spot;
  const { question } = sheet;
  const isDrill = 'draw' in page;
  const worked = useWorked(sheet);
  // A drill's mark may be for another seed.
  const [mark, setMark] = useState(() => (isDrill ? undefined : progress.savedMark(lesson.id, page.id)));
  const [isNew, setNew] = useState(false);
  const [fault, setFault] = useState<string>();
  const isTold = mark !== undefined;

  const ownKey = useMemo(() => runKey(parseScenario(sheet.scenario), 0), [sheet]);
  const run = useStore(({ runs: [first] }) => (first?.key === ownKey && first.result ? first : undefined));
  const guessing = useGuess(run, question.kind === 'predict' ? question : undefined);
  const isBookmark = useStore((state) => state.isBookmark);
  // A full link to a page that has been answered keeps its own scenario and position.
  useEffect(() => {
    if (!isTold || isBookmark) stage(sheet, isTold);
  }, [sheet, isTold, isBookmark]);

  function finish(earned: Mark): void {
    changeProgress((own) => own.setMark(lesson.id, page.id, earned));
    clearGuess();
    setMark(earned);
    setNew(true);
    setFault(undefined);
  }
  const again = isDrill ? (
    <a className="button" href={lessonLink({ lesson: lesson.id, page: page.id, seed: (seed + 1) % 1e9 })}>
      Another
    </a>
  ) : (
    <button type="button" className="button" onClick={() => setMark(undefined)}>
      Ask again
    </button>
  );
  const isLive = isTold || sheet.before === 'live';
  const still = guessing ? <GuessPicture guessing={guessing} /> : <VeiledScene sheet={sheet} run={run} />;
  // On a phone, a picture that the question is about would come a screen after the answers.
  const isInline = useIsPhone() && !isLive && (question.kind === 'predict' || sheet.before === 'outcome');

  return (
    <>
      <main className="workspace learn">
        <PageFrame spot={spot} isDone={isTold} again={isTold && again}>
          {typeof worked === 'string' ? (
            <p className="muted">{worked}</p>
          ) : (
            <>
              <Prose paragraphs={worked.ask} />
              {sheet.listing && <pre>{sheet.listing}</pre>}
              <section className="question" aria-label="Question">
                <h3>
                  <Words
                    text={question.kind === 'predict' ? guessPrompt(question, sheet.scenario) : worked.prompt}
                  />
                </h3>
                {isInline && still}
                {mark ? (
                  <Outcome mark={mark} isNew={isNew}>
                    <Words text={answerText(worked, guessing)} />
                  </Outcome>
                ) : (
                  <>
                    <Form
                      worked={worked}
                      guessing={guessing}
                      onRight={() => finish('right')}
                      onWrong={setFault}
                    />
                    <Fault fault={fault} hint={worked.hint} onShow={() => finish('shown')} />
                  </>
                )}
              </section>
              {isTold && <Prose paragraphs={worked.tell} />}
            </>
          )}
        </PageFrame>
        {!isInline && (
          <div className="scene">
            {isTold ? (
              <LiveScene panel={sheet.panel} onReset={() => stage(sheet, true)} />
            ) : isLive ? (
              <LiveScene />
            ) : (
              still
            )}
          </div>
        )}
      </main>
      {isLive && <Transport />}
    </>
  );
}
