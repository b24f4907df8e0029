import {
  Ban,
  CircleCheck,
  CirclePause,
  CircleX,
  Clock,
  type LucideIcon,
  Play,
  TriangleAlert,
} from "lucide-react";

import { Badge, sentenceCase, type Tone } from "@/kit";

import type { Job, Run } from "./wording";

type State = Run["state"] | Job["state"];

const LOOKS: Record<State, [Tone, LucideIcon]> = {
  queued: ["neutral", Clock],
  running: ["info", Play],
  waiting: ["accent", Clock],
  interrupted: ["warning", CirclePause],
  done: ["success", CircleCheck],
  incomplete: ["warning", TriangleAlert],
  failed: ["danger", CircleX],
  cancelled: ["neutral", Ban],
};

export function StateBadge({ state }: { state: State }) {
  const [tone, icon] = LOOKS[state];
  return (
    <Badge tone={tone} icon={icon}>
      {sentenceCase(state)}
    </Badge>
  );
}
