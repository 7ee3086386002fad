import { useEffect, useRef, type JSX } from 'react';

/** It takes the focus, so that the keyboard and a screen reader go on from the top of the new page. */
export function PageHeading({ as: Tag = 'h2', text }: { as?: 'h1' | 'h2'; text: string }): JSX.Element {
  const heading = useRef<HTMLHeadingElement>(null);
  useEffect(() => {
    heading.current?.focus({ preventScroll: true });
    scrollTo(0, 0);
  }, []);
  return (
    <Tag ref={heading} tabIndex={-1}>
      {text}
    </Tag>
  );
}
