import { Card, Loaded } from "@/kit";
import { AdminsOnly } from "@/session/AdminsOnly";

import { ConnectionEntry } from "./ConnectionEntry";
import { Entries } from "./Entries";
import { useConnections } from "./queries";

function ConnectionList() {
  return (
    <Loaded query={useConnections()}>
      {({ items }) => (
        <Card
          title="Connections"
          description={
            <>
              One to each service. Credentials are encrypted, and never shown again. To allow
              another host, the operator adds it to <code>BYLEAVE_SERVER_ALLOWED_URLS</code>.
            </>
          }
          flush
        >
          <Entries label="Connections">
            {items.map((each) => (
              <ConnectionEntry key={each.kind} connection={each} />
            ))}
          </Entries>
        </Card>
      )}
    </Loaded>
  );
}

export default function Connections() {
  return (
    <AdminsOnly task="connect a forge or a tracker">
      <ConnectionList />
    </AdminsOnly>
  );
}
