import { VIEWS, type ViewName } from '../../scenario/links/display.ts';
import type { Frame, Scene } from '../../views/paint/scene.ts';

type Draw = (frame: Frame) => Scene;

/** A link waits only for its own view. */
const LOADERS: Record<ViewName, () => Promise<Draw>> = {
  buffers: async () => (await import('../../views/buffers/buffers.ts')).buffersScene,
  pattern: async () => (await import('../../views/pattern/pattern.ts')).patternScene,
  timeline: async () => (await import('../../views/timeline/timeline.ts')).timelineScene,
  storyboard: async () => (await import('../../views/storyboard.ts')).storyboardScene,
  network: async () => (await import('../../views/network/network.ts')).networkScene,
  traffic: async () => (await import('../../views/traffic/traffic.ts')).trafficScene,
};

const loaded: Partial<Record<ViewName, Draw>> = {};

/** What draws a view, once it has loaded. */
export function findSceneBuilder(view: ViewName): Draw | undefined {
  return loaded[view];
}

export async function loadView(view: ViewName): Promise<void> {
  loaded[view] = await LOADERS[view]();
}

export function loadViews(): Promise<unknown> {
  return Promise.all(VIEWS.map(loadView));
}

export function showsBuffers(view: ViewName): boolean {
  return view === 'buffers' || view === 'storyboard';
}
