import type { Span } from '../../engine/api.ts';

/** As `span.split(parts).blocks(first, end - first)`, but undivided, and so much cheaper to make. */
export function evenParts(span: Span, parts: number, first: number, end: number): Span {
  const [each, larger] = [Math.floor(span.count / parts), span.count % parts];
  const start = first * each + Math.min(first, larger);
  return span.slice(start, end * each + Math.min(end, larger) - start);
}
