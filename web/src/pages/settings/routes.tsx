import { Navigate, type RouteObject } from "react-router";

import { lazyPage } from "@/app/lazyPage";

export const routes: RouteObject[] = [
  {
    path: "settings",
    lazy: lazyPage(() => import("./SettingsPage")),
    children: [
      { index: true, element: <Navigate to="account" replace /> },
      { path: "account", lazy: lazyPage(() => import("./Account")) },
      { path: "users", lazy: lazyPage(() => import("./Users")) },
      { path: "tokens", lazy: lazyPage(() => import("./Tokens")) },
      { path: "approvals", lazy: lazyPage(() => import("./Approvals")) },
      { path: "team", lazy: lazyPage(() => import("./Team")) },
      { path: "registry", lazy: lazyPage(() => import("./Registry")) },
      { path: "audit", lazy: lazyPage(() => import("./AuditLog")) },
      { path: "health", lazy: lazyPage(() => import("./Health")) },
    ],
  },
];
