import { useCallback, type JSX } from 'react';
import { AUDIENCES, questionLink, type LiveQuestion } from '../../lessons/story/questions.ts';
import { Words } from '../learn/prose.tsx';
import { fill, recordRun, useResolved } from './runs.ts';
import { Ladder } from './patterns.tsx';
import './questions.css';

function Card({ card }: { card: LiveQuestion }): JSX.Element {
  const live = useResolved(
    useCallback(
      () => Promise.all([fill(card, [card.line]), card.code ? undefined : recordRun(card.scenario)]),
      [card],
    ),
  );
  const [[line] = ['Running…'], recording] = live ?? [];
  return (
    <li className="card live-question">
      <div className="glimpse">
        {card.code ? <pre>{card.code}</pre> : recording && <Ladder trace={recording.trace} />}
      </div>
      <a href={questionLink(card)}>{card.question}</a>
      <p className="muted">
        <Words text={line} />
      </p>
    </li>
  );
}

export default function Questions(): JSX.Element {
  return (
    <div className="audiences">
      {AUDIENCES.map(({ title, questions }) => (
        <section key={title} aria-label={title}>
          <h2>{title}</h2>
          <ul>
            {questions.map((card) => (
              <Card key={card.question} card={card} />
            ))}
          </ul>
        </section>
      ))}
    </div>
  );
}
