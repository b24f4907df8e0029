import type { RouteObject } from "react-router";

import { lazyPage } from "@/app/lazyPage";

const page = lazyPage(() => import("./InboxPage"));

export const routes: RouteObject[] = [
  { index: true, lazy: page },
  { path: "inbox", lazy: page },
  { path: "inbox/:id", lazy: page },
];
