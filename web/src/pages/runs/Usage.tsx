import type { Schemas } from "@/api/client";
import { Figure, formatCost } from "@/kit";

import { tokensOf } from "./wording";

interface Props {
  usage: Schemas["Usage"] | undefined;
}

function NoModel() {
  return (
    <span className="muted" title="No model was used">
      –<span className="visually-hidden">No model was used</span>
    </span>
  );
}

export function Tokens({ usage }: Props) {
  return usage?.calls ? <Figure value={tokensOf(usage)} /> : <NoModel />;
}

export function Cost({ usage }: Props) {
  return usage?.calls ? <Figure value={usage.cost} format={formatCost} /> : <NoModel />;
}
