import type { Schemas } from "@/api/client";
import { formatPercent } from "@/kit";

import { BugLines } from "../BugLines";

function describe({ score, shared_words: words }: Schemas["Match"]): string {
  return `${formatPercent(score)} alike${words.length ? `: ${words.join(", ")}` : ""}`;
}

export function Matches({ matches }: { matches: Schemas["Match"][] }) {
  return <BugLines label="Likely duplicates" bugs={matches} remark={describe} />;
}
