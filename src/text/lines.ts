export interface Line {
  /** From 1. */
  line: number;
  text: string;
}

const [LINE_FEED, RETURN] = [10, 13];

/** The lines that hold more than blanks, one at a time: a file can have millions, and its reader may stop early. */
export function* filledLines(text: string): Generator<Line> {
  const filled = /\S[^\r\n]*/g;
  let [line, start, at] = [1, 0, 0];
  for (let match; (match = filled.exec(text)); at = filled.lastIndex) {
    for (; at < match.index; at++) {
      const code = text.charCodeAt(at);
      if (code !== LINE_FEED && code !== RETURN) continue;
      if (code === LINE_FEED || text.charCodeAt(at + 1) !== LINE_FEED) line++;
      start = at + 1;
    }
    yield { line, text: text.slice(start, filled.lastIndex) };
  }
}
