import { client } from "@/api/client";
import { useSession } from "@/hooks";
import { useWholeList } from "@/hooks/useWholeList";

/** Asks for nothing unless the user is an admin. */
export function useUsers() {
  return useWholeList("/api/v1/users", (request) => client.GET("/api/v1/users", request), {
    enabled: useSession().can("admin"),
  });
}
