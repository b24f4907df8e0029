import { useQuery } from "@tanstack/react-query";
import { useEffect } from "react";
import { useLocation, useNavigate } from "react-router";

import { dataOf } from "@/api/client";
import { ButtonLink, ErrorNotice, Loading } from "@/kit";

import { Doorway } from "./Doorway";
import { CAME_FROM } from "./SingleSignOn";
import { tabStorage } from "./storage";
import { acceptGrant, strangerClient } from "./tokens";

function cameFrom(): string {
  const from = tabStorage.get(CAME_FROM) ?? "";
  return /^\/\w/.test(from) ? from : "/";
}

/** The page to which the provider sends the browser back. */
export default function FromProvider() {
  const navigate = useNavigate();
  const reply = new URLSearchParams(useLocation().search);
  const [code, state] = [reply.get("code"), reply.get("state") ?? ""];
  const { data: grant, error } = useQuery({
    queryKey: ["sso", state],
    queryFn() {
      // Anybody can write the address, so its own words are not shown.
      if (!code) throw new Error("The provider did not sign you in; try again, or ask an admin.");
      return dataOf(strangerClient.POST("/api/v1/auth/sso/finish", { body: { code, state } }));
    },
    retry: false,
    staleTime: Infinity,
    gcTime: 0,
    refetchOnWindowFocus: false,
    refetchOnReconnect: false,
  });
  useEffect(() => {
    if (!grant) return;
    acceptGrant(grant);
    void navigate(cameFrom(), { replace: true });
  }, [grant, navigate]);
  if (!error) return <Loading />;
  return (
    <Doorway title="You are not signed in">
      <ErrorNotice error={error} />
      <ButtonLink to={cameFrom()}>Go to sign in</ButtonLink>
    </Doorway>
  );
}
