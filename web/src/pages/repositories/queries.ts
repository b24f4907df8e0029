import { api, client, type Schemas } from "@/api/client";
import { useWholeList } from "@/hooks/useWholeList";

export type Repository = Schemas["ConnectedRepository"];
export type Connection = Schemas["ConnectionStatus"];

export const SERVICES = { github: "GitHub", gitea: "Gitea", jira: "Jira" };

/** Deliveries, polls and syncs happen while the page is open. */
const STATUS_INTERVAL = 10_000;

export function useRepositories() {
  return useWholeList(
    "/api/v1/repositories",
    (request) => client.GET("/api/v1/repositories", request),
    { refetchInterval: STATUS_INTERVAL },
  );
}

export function useTrackers() {
  return useWholeList("/api/v1/trackers", (request) => client.GET("/api/v1/trackers", request), {
    refetchInterval: STATUS_INTERVAL,
  });
}

export function useConnections() {
  return api.useQuery("get", "/api/v1/connections");
}

export function isUsable(connection: Connection): boolean {
  return connection.source !== "none" && !connection.problem;
}

/** OWNER/NAME, from a key or an address. */
export function shortName(key: string): string {
  return key.split("/").slice(-2).join("/");
}

export function pathOf(repository: Repository) {
  return { params: { path: { repository: repository.id } } };
}
