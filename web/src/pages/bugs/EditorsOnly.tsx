import { Lock } from "lucide-react";
import type { ReactNode } from "react";

import { useSession } from "@/hooks";
import { Empty } from "@/kit";

export function EditorsOnly({ to, children }: { to: string; children: ReactNode }) {
  if (useSession().can("engineer")) return children;
  return (
    <Empty icon={Lock} title={`A viewer cannot ${to}`}>
      Ask an admin for the role of engineer.
    </Empty>
  );
}
