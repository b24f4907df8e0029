import { createContext, use } from "react";

import type { Schemas } from "@/api/client";

export type Role = Schemas["Member"]["role"];

const ROLES: Role[] = ["viewer", "engineer", "admin"];

export const SignedInUser = createContext<Schemas["Member"] | null>(null);

/** `can` only chooses which controls show; the server checks every request itself. */
export function useSession() {
  const user = use(SignedInUser);
  if (!user) throw new Error("useSession needs a signed-in user above it.");
  return { user, can: (least: Role) => ROLES.indexOf(user.role) >= ROLES.indexOf(least) };
}
