import type { ViewName } from '../scenario/links/display.ts';
import { buffersScene } from './buffers/buffers.ts';
import { trafficScene } from './traffic/traffic.ts';
import { onChannel } from './model/channels.ts';
import { networkScene } from './network/network.ts';
import type { Frame, Scene } from './paint/scene.ts';
import { patternScene } from './pattern/pattern.ts';
import { storyboardScene } from './storyboard.ts';
import { timelineScene } from './timeline/timeline.ts';

const SCENES: Record<ViewName, (frame: Frame) => Scene> = {
  buffers: buffersScene,
  pattern: patternScene,
  timeline: timelineScene,
  storyboard: storyboardScene,
  network: networkScene,
  traffic: trafficScene,
};

/** The picture for a frame. The same frame always gives the same shapes. */
export function buildScene(frame: Frame): Scene {
  return SCENES[frame.display.view]({
    ...frame,
    recording: onChannel(frame.recording, frame.display.channel),
  });
}
