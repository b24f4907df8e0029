import { Lock } from "lucide-react";
import type { ReactNode } from "react";

import { useSession } from "@/hooks";
import { Card, Empty } from "@/kit";

/** For anybody else its children are not rendered, so they ask the server for nothing. */
export function AdminsOnly({ task, children }: { task: string; children: ReactNode }) {
  const { user, can } = useSession();
  if (can("admin")) return children;
  return (
    <Card>
      <Empty icon={Lock} title="This page is for admins">
        Only an admin can {task}, and your role is {user.role}. Ask an admin of “{user.org}” to do
        it, or to change your role.
      </Empty>
    </Card>
  );
}
