import { mean, min } from 'd3-array';
import { MOST_PIECES } from '../../network/models/flow/pieces.ts';
import { timeModel } from '../../network/network.ts';
import type { MeasuredPoint } from '../../scenario/measurement.ts';
import { withNetworkKind, withNetworkParameters, withoutAssumedNode } from '../../scenario/network-edits.ts';
import { parseScenario } from '../../scenario/parse.ts';
import type { FullScenario } from '../../scenario/scenario.ts';
import { ScenarioError } from '../../text/errors.ts';
import { formatBytes, listed } from '../../text/phrases.ts';
import { formatRate, formatSeconds } from '../../text/units.ts';
import { fitLine, fitPieces, type FittedLine, type LinePiece } from './lines.ts';

/** A fit is not more precise than this, and short values are easier to read and to put in a link. */
const DIGITS = 4;

/** A measured time beside a model's. */
export interface Residual extends MeasuredPoint {
  modelSeconds: number;
}

/** How far a model is from the measurements, as shares of the measured times. */
export interface Accuracy {
  meanError: number;
  /** With its sign: -0.4 means that the model is 40% too fast there. */
  worstError: number;
  worstBytes: number;
}

/** One line α + nβ through a ping-pong's times, for the α–β model. */
export interface Fit extends FittedLine, Accuracy {
  points: Residual[];
  /** A line for each range of sizes, for the flow model. */
  piecewise: Accuracy & { pieces: LinePiece[]; points: Residual[] };
}

export function relativeError({ seconds, modelSeconds }: Residual): number {
  return modelSeconds / seconds - 1;
}

/** Undefined if no measured time is above 0. */
export function measureAccuracy(residuals: readonly Residual[]): Accuracy | undefined {
  const timed = residuals.filter(({ seconds }) => seconds > 0);
  if (timed.length === 0) return undefined;
  const size = (point: Residual): number => Math.abs(relativeError(point));
  const worst = timed.reduce((a, b) => (size(b) > size(a) ? b : a));
  return { meanError: mean(timed, size) ?? 0, worstError: relativeError(worst), worstBytes: worst.bytes };
}

export const short = (value: number): number => Number(value.toPrecision(DIGITS));

const shortLine = ({ alpha, beta }: FittedLine): FittedLine => ({ alpha: short(alpha), beta: short(beta) });

function fitPiecewise(timed: MeasuredPoint[]): Fit['piecewise'] {
  const pieces = fitPieces(timed).map((piece) => ({ ...piece, ...shortLine(piece) }));
  const points = timed.map((point) => {
    const { alpha, beta } = pieces.findLast(({ fromBytes }) => fromBytes <= point.bytes) ?? pieces[0];
    return { ...point, modelSeconds: alpha + point.bytes * beta };
  });
  return { pieces, points, ...(measureAccuracy(points) as Accuracy) };
}

export function fitPingPong(measured: readonly MeasuredPoint[]): Fit {
  const timed = measured.filter(({ seconds }) => seconds > 0);
  const { alpha, beta } = shortLine(fitLine(timed));
  const points = timed.map((point) => ({ ...point, modelSeconds: alpha + point.bytes * beta }));
  const accuracy = measureAccuracy(points);
  if (!accuracy || new Set(timed.map(({ bytes }) => bytes)).size < 2)
    throw new ScenarioError(
      'A fit needs times at two sizes or more. Measure from a few bytes up to a few MiB.',
    );
  if (!(beta > 0))
    throw new ScenarioError(
      'These times do not grow with the size, so they give no bandwidth. Measure up to a few MiB.',
    );
  if (!(alpha > 0))
    throw new ScenarioError('These sizes are all too large to give a latency. Measure from a few bytes up.');
  return { alpha, beta, points, ...accuracy, piecewise: fitPiecewise(timed) };
}

/** What the link itself gives: the latency of the smallest messages, and the best rate that any size reaches. */
function linkLine({ alpha, beta, piecewise: { pieces, points } }: Fit): FittedLine {
  const fastest = min(points, ({ bytes, modelSeconds }) => modelSeconds / bytes) ?? beta;
  return {
    alpha: pieces[0].alpha || alpha,
    beta: short(Math.min(pieces[pieces.length - 1].beta || beta, fastest)),
  };
}

/** The scenario on the flow model, in which the ranks of a node share its link. One that has a topology keeps it. */
export function withSharedLinks(scenario: FullScenario): FullScenario {
  return scenario.network.topology ? scenario : withNetworkKind(scenario, 'switch');
}

/**
 * The scenario on the measured network. `sameNode` says that the ping-pong's two ranks shared a node. A preset's
 * parameters inside a node describe another machine, so they are dropped. Measured or typed ones stay.
 */
export function withFit(scenario: FullScenario, fit: Fit | FittedLine, sameNode: boolean): FullScenario {
  const network = withoutAssumedNode(scenario.network);
  const model = timeModel(network);
  const field = sameNode ? 'nodePieces' : 'pieces';
  if (!(field in model.fields && 'piecewise' in fit))
    return withNetworkParameters({ ...scenario, network }, model.fittedParameters(network, fit, sameNode));
  const link = linkLine(fit);
  const fitted = withNetworkParameters(
    { ...scenario, network },
    model.fittedParameters(network, link, sameNode),
  );
  const pieces = fit.piecewise.pieces.map(({ fromBytes, alpha, beta }) => ({
    fromBytes,
    alphaFactor: short(alpha / link.alpha),
    betaFactor: short(beta / link.beta),
  }));
  return parseScenario({
    ...fitted,
    network: { ...fitted.network, [field]: pieces.length > 1 ? pieces : undefined },
  });
}

export const signedPercent = (share: number): string => `${share > 0 ? '+' : ''}${Math.round(100 * share)}%`;

export function describeAccuracy(
  { meanError, worstError, worstBytes }: Accuracy,
  nameSize: (bytes: number) => string = formatBytes,
): string {
  return `mean error ${Math.round(100 * meanError)}%, worst ${signedPercent(worstError)}${worstBytes > 0 ? ` at ${nameSize(worstBytes)}` : ''}`;
}

/** The fit in a sentence: piece by piece, or as the one line that the α–β model takes. */
export function describeFit(fit: Fit, inPieces: boolean): string {
  const { alpha, beta } = inPieces ? linkLine(fit) : fit;
  const sizes = inPieces ? fit.piecewise.pieces.slice(1).map(({ fromBytes }) => formatBytes(fromBytes)) : [];
  const changes = sizes.length > 0 ? `, with a new piece from ${listed(sizes, MOST_PIECES)}` : '';
  return `latency ${formatSeconds(alpha)}, bandwidth ${formatRate(beta)}${changes}; ${describeAccuracy(inPieces ? fit.piecewise : fit)}`;
}

/** What `calibrate` finds. Its accuracy is that on the sizes that it was fitted to, which flatters it. */
export interface Calibration extends Accuracy {
  parameters: { nodeLatency?: number; memoryBandwidth?: number; gamma?: number };
}

export function withCalibration(scenario: FullScenario, { parameters }: Calibration): FullScenario {
  return withNetworkParameters(withSharedLinks(scenario), parameters);
}

export function describeCalibration({
  parameters: { nodeLatency, memoryBandwidth, gamma },
}: Calibration): string {
  return [
    nodeLatency && `latency inside a node ${formatSeconds(nodeLatency)}`,
    memoryBandwidth && `memory bandwidth ${formatRate(1 / memoryBandwidth)}`,
    gamma && `reduction speed ${formatRate(gamma)}`,
  ]
    .filter(Boolean)
    .join(', ');
}
