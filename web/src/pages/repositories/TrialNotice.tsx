import type { Schemas } from "@/api/client";
import { ErrorNotice, Notice } from "@/kit";

interface Props {
  test: { data?: Schemas["Trial"]; error: unknown; isPending: boolean };
}

export function TrialNotice({ test: { data, error, isPending } }: Props) {
  if (isPending) return <Notice tone="neutral">Testing…</Notice>;
  if (!data) return <ErrorNotice error={error} />;
  return (
    <Notice
      tone={data.ok ? "success" : "danger"}
      title={data.ok ? "The test passed" : "The test failed"}
    >
      {data.message}
    </Notice>
  );
}
