import { Time } from "@/kit";

export function Author({ actor, created_at }: { actor: string; created_at: string }) {
  return (
    <>
      {actor}
      <div className="muted">
        <Time value={created_at} />
      </div>
    </>
  );
}
