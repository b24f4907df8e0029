import type { RouteObject } from "react-router";

import { lazyPage } from "@/app/lazyPage";

export const routes: RouteObject[] = [
  {
    path: "repositories",
    lazy: lazyPage(() => import("./RepositoriesPage")),
    children: [
      { index: true, lazy: lazyPage(() => import("./RepositoryList")) },
      { path: "trackers", lazy: lazyPage(() => import("./Trackers")) },
      { path: "connections", lazy: lazyPage(() => import("./Connections")) },
    ],
  },
  { path: "repositories/new", lazy: lazyPage(() => import("./SetupPage")) },
  { path: "repositories/:id/:tab?", lazy: lazyPage(() => import("./RepositoryPage")) },
];
