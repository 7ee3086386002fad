import type { CSSProperties, JSX } from 'react';
import './slider.css';

interface Props {
  label: string;
  /** The value, in words. */
  text: string;
  index: number;
  last: number;
  onChange: (index: number) => void;
}

export function Slider({ label, text, index, last, onChange }: Props): JSX.Element {
  return (
    <label className="story-slider" style={{ '--share': index / last } as CSSProperties}>
      <span>{label}</span>
      <strong aria-hidden="true">{text}</strong>
      <input
        type="range"
        max={last}
        value={index}
        aria-valuetext={text}
        onChange={({ target }) => onChange(target.valueAsNumber)}
      />
    </label>
  );
}
