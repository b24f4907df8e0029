import type { RouteObject } from "react-router";

import { lazyPage } from "@/app/lazyPage";

const page = lazyPage(() => import("./RepositoriesPage"));

export const routes: RouteObject[] = [{ path: "repositories/*", lazy: page }];
