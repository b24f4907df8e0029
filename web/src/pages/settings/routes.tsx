import type { RouteObject } from "react-router";

import { lazyPage } from "@/app/lazyPage";

const page = lazyPage(() => import("./SettingsPage"));

export const routes: RouteObject[] = [{ path: "settings/*", lazy: page }];
