import { ArrowLeft, ArrowRight } from 'lucide-react';
import { lazy, Suspense, useCallback, type JSX } from 'react';
import { CHAPTERS, type Chapter } from '../../lessons/story/chapters.ts';
import { quoted } from '../../text/phrases.ts';
import { PageHeading } from '../learn/page-heading.tsx';
import { Prose } from '../learn/prose.tsx';
import { ThemeButton } from '../theme/theme-button.tsx';
import { firstPicture } from '../stage/first-picture.ts';
import { fill, useResolved } from './runs.ts';
import { chapterLink } from './entrance.ts';
import { MessagePrice, Race } from './race.tsx';
import { Goal, Walkthrough } from './walkthrough.tsx';
import { WinnerMap } from './winner-map.tsx';
import './story.css';

const Questions = lazy(() => import('./questions.tsx'));
// It is one click away. Whoever needs it reports a failure.
void firstPicture.then(() => import('../shell/explorer.tsx')).catch(() => {});

const ENDING = {
  id: 'questions',
  title: 'Your own questions',
  text: [
    'You have just compared three *algorithms* for an *allreduce*: a sum that everyone gets. It is one of the *collectives*, the jobs that all computers do together. Each computer is called a *rank*. Libraries do these jobs for you: *MPI* on supercomputers, and *NCCL* on the GPUs that train models.',
  ],
};
const PAGES = [...CHAPTERS, ENDING];

function ChapterFigure({ chapter }: { chapter: Chapter }): JSX.Element {
  const { figure } = chapter;
  switch (figure.kind) {
    case 'goal':
      return <Goal {...chapter} />;
    case 'steps':
      return <Walkthrough {...chapter} {...figure} />;
    case 'message':
      return <MessagePrice {...chapter} {...figure} />;
    case 'race':
      return <Race {...chapter} {...figure} />;
    case 'map':
      return <WinnerMap {...chapter} {...figure} />;
  }
}

function ChapterPage({ index }: { index: number }): JSX.Element {
  const chapter = CHAPTERS[index];
  const text = useResolved(useCallback(() => fill(chapter, chapter.text), [chapter]));
  const next = PAGES[index + 1];
  return (
    <main className="chapter" aria-busy={!text}>
      <div className="chapter-text">
        <PageHeading as="h1" text={chapter.title} />
        <Prose paragraphs={text ?? []} />
        <p className="chapter-task">{chapter.task}</p>
      </div>
      <div className="card chapter-figure">
        <ChapterFigure chapter={chapter} />
      </div>
      <nav className="chapter-turn" aria-label="Turn the page">
        {index > 0 && (
          <a className="button" href={chapterLink(PAGES[index - 1].id)} aria-label="Previous chapter">
            <ArrowLeft />
          </a>
        )}
        <a className="button primary" href={chapterLink(next.id)}>
          Next: {next.title.toLowerCase()} <ArrowRight />
        </a>
      </nav>
    </main>
  );
}

export default function Story({ id }: { id: string }): JSX.Element {
  const found = PAGES.findIndex((page) => page.id === id);
  const index = Math.max(0, found);
  const isEnding = PAGES[index] === ENDING;
  return (
    <div className="story">
      <header>
        <span className="story-brand">
          <img src="./icon.svg" alt="" />
          Collective Explorer
        </span>
        <nav aria-label="Chapters">
          {PAGES.map((page, place) => (
            <a
              key={page.id}
              href={chapterLink(page.id)}
              className={place <= index ? 'reached' : undefined}
              title={page.title}
              aria-label={page.title}
              aria-current={place === index && 'step'}
            />
          ))}
        </nav>
        <div className="story-exits">
          <ThemeButton />
          <a className="button" href="#mode=explore">
            {isEnding ? 'Open the explorer' : 'Skip to the explorer'}
          </a>
        </div>
      </header>
      {id && found < 0 && (
        <p className="story-lost bad" role="alert">
          The introduction has no chapter {quoted(id)}. This is its start.
        </p>
      )}
      {isEnding ? (
        <main className="story-ending">
          <PageHeading as="h1" text={ENDING.title} />
          <Prose paragraphs={ENDING.text} />
          <Suspense>
            <Questions />
          </Suspense>
        </main>
      ) : (
        <ChapterPage key={index} index={index} />
      )}
    </div>
  );
}
