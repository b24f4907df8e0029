import type { RouteObject } from "react-router";

import { lazyPage } from "@/app/lazyPage";

const page = lazyPage(() => import("./RunsPage"));

export const routes: RouteObject[] = [
  { path: "runs", lazy: page },
  { path: "runs/:id", lazy: page },
];
