import { ArrowRight, Check, ChevronLeft, Eye } from 'lucide-react';
import type { JSX, ReactNode } from 'react';
import { COURSE } from '../../lessons/course/index.ts';
import type { Lesson, Page } from '../../lessons/lesson.ts';
import { lessonLink } from '../../scenario/links/display.ts';
import { wholeAddress } from '../assignments/sharing.ts';
import { CopyButton } from '../ui/copy-button.tsx';
import { PageHeading } from './page-heading.tsx';
import { StorageNote } from './storage-note.tsx';
import { useProgress } from './use-progress.ts';

export interface CoursePosition {
  lesson: Lesson;
  page: Page;
  seed: number;
}

/** A link to each page of a lesson, with its mark. */
export function PageLinks(props: { lesson: Lesson; current?: Page; hidesMark?: boolean }): JSX.Element {
  const { lesson, current, hidesMark } = props;
  const progress = useProgress();
  return (
    <ol className="page-links">
      {lesson.pages.map((page, index) => {
        const mark = hidesMark && page === current ? undefined : progress.savedMark(lesson.id, page.id);
        const label = `${page.title}${mark ? { right: ' (answered)', shown: ' (answer shown)' }[mark] : ''}`;
        return (
          <li key={page.id}>
            <a
              href={lessonLink({ lesson: lesson.id, page: page.id })}
              className={mark}
              title={label}
              aria-label={label}
              aria-current={page === current ? 'page' : undefined}
            >
              {mark === 'right' ? <Check /> : mark ? <Eye /> : index + 1}
            </a>
          </li>
        );
      })}
    </ol>
  );
}

function nextLink({ lesson, page }: CoursePosition): [label: string, href: string] {
  const nextPage = lesson.pages.at(lesson.pages.indexOf(page) + 1);
  if (nextPage) return ['Next', lessonLink({ lesson: lesson.id, page: nextPage.id })];
  const nextLesson = COURSE.at(COURSE.indexOf(lesson) + 1);
  return nextLesson
    ? ['Next lesson', lessonLink({ lesson: nextLesson.id })]
    : ['All lessons', lessonLink({})];
}

/** The column of text: where we are, the page, and the way on. */
export function PageFrame(props: {
  spot: CoursePosition;
  isDone: boolean;
  /** The page's mark was earned by another answer than the one on screen. */
  hidesMark?: boolean;
  again?: ReactNode;
  children: ReactNode;
}): JSX.Element {
  const { spot, isDone, hidesMark, again, children } = props;
  const { lesson, page, seed } = spot;
  const [label, href] = nextLink(spot);
  return (
    <article className="card lesson" aria-label="Lesson">
      <header>
        <a href={lessonLink({})} title="All lessons">
          <ChevronLeft />
          {COURSE.indexOf(lesson) + 1}. {lesson.title}
        </a>
        <nav aria-label="Pages">
          <PageLinks lesson={lesson} current={page} hidesMark={hidesMark} />
        </nav>
      </header>
      <div className="lesson-text">
        <PageHeading text={page.title} />
        {children}
        <StorageNote />
      </div>
      <footer>
        <CopyButton
          label="Link to this question"
          className="link small"
          text={() => wholeAddress(lessonLink({ lesson: lesson.id, page: page.id, seed }))}
        />
        {again}
        <a className={isDone ? 'button primary' : 'button'} href={href}>
          {isDone ? label : 'Skip'} <ArrowRight />
        </a>
      </footer>
    </article>
  );
}
