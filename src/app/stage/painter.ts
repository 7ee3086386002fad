import { BASELINE, type Layer, type Shape, type Size } from '../../views/paint/scene.ts';
import type { clipToChanges } from './damage.ts';

export const FONT_FAMILY = '"Inter Variable", system-ui, sans-serif';
const ALIGNMENT = { start: 'left', middle: 'center', end: 'right' } as const;

/** So many rectangles are painted faster than a bitmap of them is made. */
const FEW_RECTANGLES = 1000;

type PathMaker = (d: string) => Path2D;

function paintOutline(
  context: CanvasRenderingContext2D,
  shape: Exclude<Shape, { kind: 'text' }>,
  toPath: PathMaker,
): void {
  // A rectangle goes in the context's own path, which leaves nothing to collect.
  const path = shape.kind === 'path' && toPath(shape.d);
  if (shape.kind === 'rect') {
    context.beginPath();
    context.roundRect(shape.x, shape.y, shape.width, shape.height, Math.max(0, shape.radius ?? 0));
  }
  if (shape.fill) {
    if (path) context.fill(path);
    else context.fill();
  }
  if (!shape.stroke) return;
  context.lineWidth = shape.strokeWidth ?? 1;
  if (shape.dash) context.setLineDash(shape.dash);
  if (path) context.stroke(path);
  else context.stroke();
  if (shape.dash) context.setLineDash([]);
}

function paintShapes(
  context: CanvasRenderingContext2D,
  shapes: readonly Shape[],
  alpha: number,
  toPath: PathMaker,
): void {
  context.lineCap = context.lineJoin = 'round';
  // Setting these takes longer than drawing a small shape, and neighbours mostly share them.
  let [lastAlpha, lastFill, lastStroke, lastSize, lastWeight] = [NaN, '', '', NaN, NaN];
  for (const shape of shapes) {
    const { fill, stroke, alpha: own = 1 } = shape;
    if (own !== lastAlpha) context.globalAlpha = alpha * (lastAlpha = own);
    if (fill && fill !== lastFill) context.fillStyle = lastFill = fill;
    if (stroke && stroke !== lastStroke) context.strokeStyle = lastStroke = stroke;
    if (shape.kind === 'text') {
      const { size, weight = 400 } = shape;
      if (size !== lastSize || weight !== lastWeight)
        context.font = `${weight} ${size.toFixed(1)}px ${FONT_FAMILY}`;
      [lastSize, lastWeight] = [size, weight];
      context.textAlign = ALIGNMENT[shape.anchor ?? 'start'];
      context.fillText(shape.text, shape.x, shape.y + size * BASELINE);
    } else if (shape.kind === 'rect' && !shape.radius && !stroke)
      context.fillRect(shape.x, shape.y, shape.width, shape.height);
    else paintOutline(context, shape, toPath);
  }
}

/** The garbage collector does not see how large a canvas is, and would let them pile up. */
function release(bitmaps: Map<unknown, HTMLCanvasElement>): void {
  for (const bitmap of bitmaps.values()) bitmap.width = 0;
  bitmaps.clear();
}

/** Paints layers on a canvas. A still layer is painted once, and kept as a bitmap while frames go on using it. */
export class Painter {
  private readonly canvas: HTMLCanvasElement;
  private readonly bitmaps = new Map<readonly Shape[], HTMLCanvasElement>();
  /** Those of the last frame. Reading a path takes longer than drawing it, and most stay for many frames. */
  private paths = new Map<string, Path2D>();
  /** The bitmaps that last went out of use, by their shapes. Clearing a canvas is much faster than making one. */
  private readonly spares = new Map<readonly Shape[], HTMLCanvasElement>();
  private scale = 0;

  constructor(canvas: HTMLCanvasElement) {
    this.canvas = canvas;
  }

  forget(): void {
    release(this.bitmaps);
    release(this.spares);
  }

  /** With `clip`, a spare that shows nearly the same is repainted only where it differs. */
  private makeBitmap(
    { shapes, changes }: Layer,
    { width, height }: Size,
    toPath: PathMaker,
    clip: typeof clipToChanges | undefined,
  ): HTMLCanvasElement {
    const [wide, high] = [width, height].map((length) => Math.max(1, Math.ceil(length * this.scale)));
    const fitting = [...this.spares].filter(([, some]) => some.width === wide && some.height === high);
    const earlier = fitting.find(([some]) => some === changes?.since);
    const [shown, bitmap] = earlier ??
      fitting[0] ?? [shapes, Object.assign(document.createElement('canvas'), { width: wide, height: high })];
    this.spares.delete(shown);
    const context = bitmap.getContext('2d');
    if (!context) return bitmap;
    context.save();
    const needed = earlier && changes && clip ? clip(context, changes.boxes, shapes, this.scale) : shapes;
    context.clearRect(0, 0, wide, high);
    context.scale(this.scale, this.scale);
    paintShapes(context, needed, 1, toPath);
    context.restore();
    return bitmap;
  }

  /**
   * `scale` is device pixels to a unit of the picture. A frame at rest makes only the lasting bitmaps: one costs as much
   * again as its shapes, and no other frame may use it. The two ways round colours differently, so the choice must not
   * depend on earlier frames. Nor must a picture that stays on screen, so only playback gives `clip`.
   */
  paint(
    layers: readonly Layer[],
    scale: number,
    background: string,
    isAtRest = false,
    clip?: typeof clipToChanges,
  ): void {
    const context = this.canvas.getContext('2d');
    if (!context) return;
    if (scale !== this.scale) this.forget();
    this.scale = scale;
    context.resetTransform();
    context.globalAlpha = 1;
    context.fillStyle = background;
    context.fillRect(0, 0, this.canvas.width, this.canvas.height);

    const paths = new Map<string, Path2D>();
    const toPath: PathMaker = (d) => {
      const path = this.paths.get(d) ?? paths.get(d) ?? new Path2D(d);
      paths.set(d, path);
      return path;
    };
    const unused = [...this.bitmaps].filter(([shapes]) => !layers.some((layer) => layer.shapes === shapes));
    if (unused.length > 0) release(this.spares);
    for (const [shapes, bitmap] of unused) {
      this.bitmaps.delete(shapes);
      this.spares.set(shapes, bitmap);
    }
    for (const layer of layers) {
      const { shapes, still, isLasting, alpha = 1, at = { x: 0, y: 0 } } = layer;
      if (shapes.length === 0 || alpha === 0) continue;
      const [left, top] = [Math.round(at.x * scale), Math.round(at.y * scale)];
      const isCheap = shapes.length <= FEW_RECTANGLES && shapes.every(({ kind }) => kind === 'rect');
      if (!still || (isAtRest && !isLasting) || (isCheap && alpha === 1)) {
        context.save();
        context.setTransform(scale, 0, 0, scale, left, top);
        if (still) {
          context.beginPath();
          context.rect(0, 0, Math.ceil(still.width * scale) / scale, Math.ceil(still.height * scale) / scale);
          context.clip();
        }
        paintShapes(context, shapes, alpha, toPath);
        context.restore();
        continue;
      }
      const bitmap = this.bitmaps.get(shapes) ?? this.makeBitmap(layer, still, toPath, clip);
      this.bitmaps.set(shapes, bitmap);
      context.resetTransform();
      context.globalAlpha = alpha;
      context.drawImage(bitmap, left, top);
    }
    this.paths = paths;
  }
}
