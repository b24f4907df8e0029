import type { Role } from "@/hooks";

export const ROLES: Role[] = ["viewer", "engineer", "admin"];

export const POWERS: Record<Role, string> = {
  viewer: "Reads and asks, and changes nothing.",
  engineer: "Starts runs, edits bugs, mutes findings and decides proposals.",
  admin: "Does all that an engineer does, and manages users, connections and approvals.",
};
