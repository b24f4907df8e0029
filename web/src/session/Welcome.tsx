import { useMutation, useQuery } from "@tanstack/react-query";
import { useState } from "react";
import { useLocation, useNavigate } from "react-router";

import { dataOf, type Schemas } from "@/api/client";
import { isPassing } from "@/api/errors";
import {
  Button,
  ButtonLink,
  Card,
  Checkbox,
  ErrorNotice,
  Field,
  Form,
  Input,
  Loading,
} from "@/kit";

import { Doorway } from "./Doorway";
import { SingleSignOn } from "./SingleSignOn";
import { acceptGrant, strangerClient } from "./tokens";

const WORDS = {
  setup: {
    title: "Set up byleave",
    about: "You will be the first admin of",
    action: "Create account",
  },
  invitation: { title: "Join your team", about: "You are invited to", action: "Join" },
  reset: { title: "Choose a new password", about: "For your account in", action: "Save password" },
};
const NO_TOKEN = new Error("This link is cut short; copy all of it, with the part after the #.");

function PasswordForm({ token, link }: { token: string; link: Schemas["LinkPurpose"] }) {
  const navigate = useNavigate();
  const [name, setName] = useState("");
  const [email, setEmail] = useState(link.email ?? "");
  const [password, setPassword] = useState("");
  const [shown, setShown] = useState(false);
  const [again, setAgain] = useState("");
  const [mismatch, setMismatch] = useState(false);
  const redeem = useMutation({
    mutationFn: () =>
      dataOf(
        strangerClient.POST("/api/v1/auth/redeem", {
          body: { token, name, email, password, cookie: true },
        }),
      ),
    gcTime: 0,
    onSuccess(grant) {
      acceptGrant(grant);
      void navigate("/", { replace: true });
    },
  });
  function submit() {
    const differs = !shown && password !== again;
    setMismatch(differs);
    if (!differs) redeem.mutate();
  }
  const { title, about, action } = WORDS[link.purpose];
  if (!link.password)
    return (
      <Doorway title="Sign in" description={`Continue to “${link.org}” as ${link.email}.`}>
        <SingleSignOn />
      </Doorway>
    );
  return (
    <Doorway title={title} description={`${about} the organisation “${link.org}”.`}>
      {link.sso && link.purpose === "invitation" && <SingleSignOn orPassword />}
      <Card>
        <Form onSubmit={submit}>
          {link.purpose !== "reset" && (
            <Field label="Name" hint="Optional.">
              <Input
                autoComplete="name"
                value={name}
                onChange={(event) => setName(event.target.value)}
              />
            </Field>
          )}
          <Field label="Email">
            <Input
              type="email"
              autoComplete="username"
              required
              readOnly={link.email !== null}
              value={email}
              onChange={(event) => setEmail(event.target.value)}
            />
          </Field>
          <Field label="Password" hint="At least 8 characters.">
            <Input
              type={shown ? "text" : "password"}
              spellCheck={false}
              autoComplete="new-password"
              required
              minLength={8}
              value={password}
              onChange={(event) => setPassword(event.target.value)}
            />
          </Field>
          {!shown && (
            <Field
              label="Type it again"
              error={mismatch ? "The two differ; type them again." : null}
            >
              <Input
                type="password"
                autoComplete="new-password"
                required
                value={again}
                onChange={(event) => setAgain(event.target.value)}
              />
            </Field>
          )}
          <Checkbox label="Show what I type" checked={shown} onChange={() => setShown(!shown)} />
          <ErrorNotice error={redeem.error} />
          <Button type="submit" variant="primary" busy={redeem.isPending}>
            {action}
          </Button>
        </Form>
      </Card>
    </Doorway>
  );
}

/** Behind every one-time link: the first admin's, an invitation and a reset. */
export default function Welcome() {
  const token = useLocation().hash.slice(1);
  const link = useQuery({
    queryKey: ["link", token],
    queryFn: () => dataOf(strangerClient.POST("/api/v1/auth/link", { body: { token } })),
    enabled: token !== "",
    staleTime: Infinity,
  });
  if (link.data) return <PasswordForm token={token} link={link.data} />;
  if (token && !link.error) return <Loading />;
  if (isPassing(link.error))
    return (
      <Doorway title="This link could not be checked">
        <ErrorNotice error={link.error} />
        <Button onClick={() => void link.refetch()}>Try again</Button>
      </Doorway>
    );
  return (
    <Doorway title="This link does not work">
      <ErrorNotice error={link.error ?? NO_TOKEN} />
      <ButtonLink to="/">Go to sign in</ButtonLink>
    </Doorway>
  );
}
