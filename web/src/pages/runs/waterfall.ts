import type { Step } from "./wording";

/** A longer gap is a wait for a person or a resume, and would shrink every bar to a line. */
const PAUSE_SECONDS = 30;

export interface Bar {
  step: Step;
  /** Its place in the order of ending, which a later step never changes. */
  number: number;
  /** In seconds from the first step, without the pauses. */
  start: number;
  /** The seconds that were cut out just before it. */
  pause: number;
}

export function layOut(steps: Step[]): { bars: Bar[]; length: number } {
  const timed = steps
    .map((step, number) => ({ step, number, at: Date.parse(step.started_at) / 1000 }))
    .sort((one, other) => one.at - other.at);
  const bars: Bar[] = [];
  let origin = timed[0]?.at ?? 0;
  let length = 0;
  for (const { step, number, at } of timed) {
    const gap = at - origin - length;
    const pause = gap > PAUSE_SECONDS ? gap : 0;
    origin += pause;
    bars.push({ step, number, start: at - origin, pause });
    length = Math.max(length, at - origin + step.seconds);
  }
  return { bars, length };
}
