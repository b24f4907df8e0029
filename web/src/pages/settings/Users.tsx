import { Link2, Pencil, Trash2, UserPlus } from "lucide-react";
import { useState } from "react";

import { client, dataOf, invalidate, type Schemas } from "@/api/client";
import { FORGES, SERVICES } from "@/api/services";
import { useSession } from "@/hooks";
import {
  Badge,
  Button,
  Card,
  type Column,
  Loaded,
  Menu,
  MenuItem,
  MenuSeparator,
  plural,
  Row,
  sentenceCase,
  Table,
  Time,
  toast,
} from "@/kit";
import { ConfirmRequest } from "@/kit/RequestDialogs";
import { shortName } from "@/pages/repositories/queries";
import { AdminsOnly } from "@/session/AdminsOnly";

import { EditUser } from "./EditUser";
import { useUsers } from "./queries";
import styles from "./Settings.module.css";
import { type Invitation, InviteUser, LinkDialog } from "./UserLinks";

type Member = Schemas["Member"];

function reachOf({ repositories: keys }: Member): string {
  if (!keys) return "All";
  if (keys.length > 2) return plural(keys.length, "repository", "repositories");
  return keys.map(shortName).join(", ") || "None";
}

function Logins({ member: { logins } }: { member: Member }) {
  const linked = FORGES.filter((forge) => logins[forge]);
  if (!linked.length) return <span className="muted">Not linked</span>;
  return linked.map((forge) => (
    <div key={forge}>
      {logins[forge]} <span className="muted">on {SERVICES[forge].title}</span>
    </div>
  ));
}

function Who({ member }: { member: Member }) {
  const { user } = useSession();
  return (
    <div className={styles.long}>
      <Row>
        <strong>{member.name || member.email}</strong>
        {member.id === user.id && <Badge tone="accent">You</Badge>}
        {member.invited && <Badge tone="warning">Invited</Badge>}
      </Row>
      {member.name && <span className="muted">{member.email}</span>}
    </div>
  );
}

function Actions({ member }: { member: Member }) {
  const { user } = useSession();
  const [dialog, setDialog] = useState<"edit" | "link" | "remove">();
  const [made, setMade] = useState<Invitation>();
  const path = { params: { path: { user: member.id } } };
  const close = () => setDialog(undefined);
  const linkName = member.invited ? "invitation link" : "password reset link";

  async function makeLink() {
    setMade({ user: member, link: await dataOf(client.POST("/api/v1/users/{user}/link", path)) });
  }

  async function remove() {
    await client.DELETE("/api/v1/users/{user}", path);
    toast(`${member.email} is removed.`);
    await invalidate("/api/v1/users", "/api/v1/tokens");
  }

  const trigger = (
    <Button size="small" aria-label={`Manage ${member.email}`}>
      Manage
    </Button>
  );
  return (
    <>
      <Menu trigger={trigger}>
        <MenuItem icon={Pencil} onClick={() => setDialog("edit")}>
          Edit role and access
        </MenuItem>
        <MenuItem icon={Link2} onClick={() => setDialog("link")}>
          New {linkName}
        </MenuItem>
        {member.id !== user.id && (
          <>
            <MenuSeparator />
            <MenuItem icon={Trash2} danger onClick={() => setDialog("remove")}>
              Remove
            </MenuItem>
          </>
        )}
      </Menu>
      {dialog === "edit" && <EditUser member={member} onClose={close} />}
      {dialog === "link" && (
        <ConfirmRequest
          title={`Make a new ${linkName}?`}
          description={`Any earlier link for ${member.email} stops working${member.invited ? "" : ", and so do their API tokens"}.`}
          action="Make the link"
          danger={false}
          request={makeLink}
          onClose={close}
        />
      )}
      {dialog === "remove" && (
        <ConfirmRequest
          title={`Remove ${member.email}?`}
          description="Their sign-ins, API tokens and links end at once. What they did stays in the audit log."
          action="Remove"
          request={remove}
          onClose={close}
        />
      )}
      {made && <LinkDialog made={made} onClose={() => setMade(undefined)} />}
    </>
  );
}

const COLUMNS: Column<Member>[] = [
  { header: "User", cell: (member) => <Who member={member} /> },
  { header: "Role", cell: (member) => sentenceCase(member.role) },
  { header: "Repositories", cell: reachOf },
  { header: "Forge logins", cell: (member) => <Logins member={member} /> },
  { header: "Added", cell: (member) => <Time value={member.created_at} as="date" /> },
  { header: "Actions", unlabelled: true, cell: (member) => <Actions member={member} /> },
];

export default function Users() {
  const users = useUsers();
  const [inviting, setInviting] = useState(false);
  const [made, setMade] = useState<Invitation>();
  const invite = (
    <Button variant="primary" icon={UserPlus} onClick={() => setInviting(true)}>
      Invite
    </Button>
  );
  return (
    <AdminsOnly task="manage users and roles">
      <Card
        title="Users and roles"
        description="A viewer reads and asks, an engineer also decides and starts runs, and an admin also manages."
        actions={invite}
        flush
      >
        <Loaded query={users}>
          {(items) => (
            <Table label="Users" columns={COLUMNS} items={items} keyOf={({ id }) => id} />
          )}
        </Loaded>
      </Card>
      {inviting && <InviteUser onMade={setMade} onClose={() => setInviting(false)} />}
      {made && <LinkDialog made={made} onClose={() => setMade(undefined)} />}
    </AdminsOnly>
  );
}
