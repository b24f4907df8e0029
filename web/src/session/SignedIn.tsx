import { type ReactNode, useEffect, useRef, useSyncExternalStore } from "react";

import { api, queryClient } from "@/api/client";
import { SignedInUser } from "@/hooks/useSession";
import { ErrorState, Loading } from "@/kit";

import { SignInAgain, SignInPage } from "./SignIn";
import { signInState, watchSignIn } from "./tokens";

/** Asks a stranger to sign in at the address they came to, so that a shared link leads on. */
export function SignedIn({ children }: { children: ReactNode }) {
  const state = useSyncExternalStore(watchSignIn, signInState);
  const me = api.useQuery("get", "/api/v1/me", undefined, {
    enabled: state !== "out",
    // So that a changed role reaches a tab that is already open.
    refetchInterval: 15_000,
    refetchOnWindowFocus: "always",
  });
  // What was loaded for other repositories must not stay on the page.
  const reach = me.data && JSON.stringify(me.data.repositories);
  const loadedFor = useRef(reach);
  useEffect(() => {
    if (reach && loadedFor.current && reach !== loadedFor.current)
      void queryClient.resetQueries({ predicate: ({ queryKey }) => queryKey[1] !== "/api/v1/me" });
    loadedFor.current = reach;
  }, [reach]);
  if (state === "out" || (state === "expired" && !me.data)) return <SignInPage />;
  if (!me.data)
    return (
      <main>{me.error ? <ErrorState error={me.error} retry={me.refetch} /> : <Loading />}</main>
    );
  return (
    <SignedInUser value={me.data}>
      {children}
      {state === "expired" && <SignInAgain user={me.data} />}
    </SignedInUser>
  );
}
