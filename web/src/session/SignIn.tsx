import { useMutation } from "@tanstack/react-query";
import { useState } from "react";

import { dataOf, type Schemas } from "@/api/client";
import { problemOf } from "@/api/errors";
import { Button, Card, Dialog, ErrorNotice, Field, Form, Input, Stack, toastError } from "@/kit";

import { Doorway } from "./Doorway";
import { SingleSignOn } from "./SingleSignOn";
import { acceptGrant, signOut, strangerClient } from "./tokens";
import { useSignInMethods } from "./useSignInMethods";

/** With `known`, only that user can sign in. */
function PasswordForm({ known }: { known?: Schemas["Member"] }) {
  const [email, setEmail] = useState(known?.email ?? "");
  const [password, setPassword] = useState("");
  const [org, setOrg] = useState(known?.org);
  const signIn = useMutation({
    mutationFn: () =>
      dataOf(
        strangerClient.POST("/api/v1/auth/login", {
          body: { email, password, org: org?.trim() || null, cookie: true },
        }),
      ),
    gcTime: 0,
    onSuccess: acceptGrant,
    onError(error) {
      if (problemOf(error)?.field === "org") setOrg(org ?? "");
    },
  });
  return (
    <Form onSubmit={() => signIn.mutate()}>
      <Field label="Email">
        <Input
          type="email"
          autoComplete="username"
          required
          readOnly={Boolean(known)}
          tabIndex={known ? -1 : undefined}
          value={email}
          onChange={(event) => setEmail(event.target.value)}
        />
      </Field>
      <Field label="Password">
        <Input
          type="password"
          autoComplete="current-password"
          required
          value={password}
          onChange={(event) => setPassword(event.target.value)}
        />
      </Field>
      {!known && org !== undefined && (
        <Field label="Organisation">
          <Input
            autoCapitalize="none"
            value={org}
            onChange={(event) => setOrg(event.target.value)}
          />
        </Field>
      )}
      <ErrorNotice error={signIn.error} />
      <Button type="submit" variant="primary" busy={signIn.isPending}>
        Sign in
      </Button>
    </Form>
  );
}

function SignInForm({ known }: { known?: Schemas["Member"] }) {
  const { passwords } = useSignInMethods();
  return (
    <Stack gap={4}>
      <SingleSignOn orPassword={passwords} />
      {passwords ? (
        <PasswordForm known={known} />
      ) : (
        <details>
          <summary>In an organisation that uses passwords?</summary>
          <PasswordForm known={known} />
        </details>
      )}
    </Stack>
  );
}

export function SignInPage() {
  return (
    <Doorway title="Sign in" description="byleave writes nothing without your leave.">
      <Card>
        <SignInForm />
      </Card>
      <Stack gap={2}>
        <details>
          <summary>Is this a new server with no users?</summary>
          <p>
            Open the one-time link that <code>byleave serve</code> printed when it started. It makes
            you the first admin. Restart the server for a new link.
          </p>
        </details>
        <details>
          <summary>No account, or a forgotten password?</summary>
          <p>Ask an admin for a one-time link, which they make in Settings.</p>
        </details>
      </Stack>
    </Doorway>
  );
}

export function SignInAgain({ user }: { user: Schemas["Member"] }) {
  return (
    <Dialog
      open
      title="Sign in again"
      description="Your sign-in has ended. What you typed is still on the page."
    >
      <SignInForm known={user} />
      <Button variant="ghost" onClick={() => void signOut().catch(toastError)}>
        Sign out
      </Button>
    </Dialog>
  );
}
