import { type ReactNode, useState } from "react";

import { api } from "@/api/client";
import { FORGES, SERVICES } from "@/api/services";
import { useSession } from "@/hooks";
import {
  Button,
  Card,
  Checkbox,
  ErrorNotice,
  Facts,
  Field,
  Form,
  Input,
  Row,
  sentenceCase,
  toast,
} from "@/kit";
import { acceptGrant } from "@/session/tokens";

import { EditUser } from "./EditUser";
import { POWERS } from "./roles";
import styles from "./Settings.module.css";

const BLANK = { current: "", password: "", again: "" };

function Password() {
  const { user } = useSession();
  const [typed, setTyped] = useState(BLANK);
  const [mismatch, setMismatch] = useState(false);
  const [shown, setShown] = useState(false);
  const change = api.useMutation("post", "/api/v1/auth/password", {
    gcTime: 0,
    onSuccess(grant) {
      acceptGrant(grant);
      setTyped(BLANK);
      toast("Your password is changed.");
    },
  });
  const secret = (name: keyof typeof BLANK) => ({
    type: shown ? "text" : "password",
    spellCheck: false,
    required: true,
    value: typed[name],
    onChange: (event: { target: { value: string } }) =>
      setTyped({ ...typed, [name]: event.target.value }),
  });

  function submit() {
    const { current, password, again } = typed;
    setMismatch(password !== again);
    if (password === again) change.mutate({ body: { current, password, cookie: true } });
  }

  return (
    <Card
      title="Password"
      description="A new one signs you out everywhere else. Your API tokens go on working."
    >
      <Form onSubmit={submit} className={styles.column}>
        {/* Tells a password manager which entry to update. */}
        <input hidden readOnly autoComplete="username" value={user.email} />
        <Field label="Current password">
          <Input autoComplete="current-password" {...secret("current")} />
        </Field>
        <Field label="New password" hint="At least 8 characters.">
          <Input autoComplete="new-password" minLength={8} {...secret("password")} />
        </Field>
        <Field
          label="New password again"
          error={mismatch ? "The two differ; type them again." : null}
        >
          <Input autoComplete="new-password" {...secret("again")} />
        </Field>
        <Checkbox label="Show what I type" checked={shown} onChange={() => setShown(!shown)} />
        <ErrorNotice error={change.error} />
        <Row>
          <Button type="submit" variant="primary" busy={change.isPending}>
            Change password
          </Button>
        </Row>
      </Form>
    </Card>
  );
}

export default function Account() {
  const { user, can } = useSession();
  const [editing, setEditing] = useState(false);
  const absent = (text: string) => <span className="muted">{text}</span>;
  const advice = can("admin") ? "" : " An admin links them, since team rules depend on them.";
  return (
    <>
      <Card
        title="Your account"
        description={`Forge logins tell the inbox which pull requests are yours.${advice}`}
        actions={can("admin") && <Button onClick={() => setEditing(true)}>Edit</Button>}
      >
        <Facts
          facts={[
            ["Name", user.name || absent("Not given")],
            ["Email", user.email],
            ["Role", `${sentenceCase(user.role)}. ${POWERS[user.role]}`],
            ["Repositories", user.repositories ? user.repositories.join(", ") || "None" : "All"],
            ...FORGES.map((forge): [string, ReactNode] => [
              `${SERVICES[forge].title} login`,
              user.logins[forge] ?? absent("Not linked"),
            ]),
          ]}
        />
      </Card>
      {user.has_password && <Password />}
      {editing && <EditUser member={user} onClose={() => setEditing(false)} />}
    </>
  );
}
