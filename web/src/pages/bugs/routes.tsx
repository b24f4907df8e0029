import type { RouteObject } from "react-router";

import { lazyPage } from "@/app/lazyPage";

const page = lazyPage(() => import("./BugsPage"));

export const routes: RouteObject[] = [{ path: "bugs/*", lazy: page }];
