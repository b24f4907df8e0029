import type { RouteObject } from "react-router";

import { lazyPage } from "@/app/lazyPage";

const page = lazyPage(() => import("./AskPage"));

export const routes: RouteObject[] = [{ path: "ask/:thread?", lazy: page }];
