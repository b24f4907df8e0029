import type { RouteObject } from "react-router";

import { lazyPage } from "@/app/lazyPage";

const list = lazyPage(() => import("./InboxPage"));

export const routes: RouteObject[] = [
  { index: true, lazy: list },
  { path: "inbox", lazy: list },
  { path: "inbox/:id", lazy: lazyPage(() => import("./ProposalPage")) },
];
