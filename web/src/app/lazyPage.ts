import type { ComponentType } from "react";

/** A route's `lazy`, for a module whose default export is the page. */
export function lazyPage(load: () => Promise<{ default: ComponentType }>) {
  return async () => ({ Component: (await load()).default });
}
