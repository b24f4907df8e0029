import { CircleAlert, Compass, RefreshCw } from "lucide-react";
import { useRouteError } from "react-router";

import { messageOf } from "@/api/errors";
import { useTitle } from "@/hooks";
import { Button, ButtonLink, Empty, Page } from "@/kit";

// How Chromium, Firefox, Safari and Vite each say that a chunk did not come.
const MISSING_CHUNK = /dynamically imported module|module script failed|Unable to preload/i;

export function NotFound() {
  useTitle("Not found");
  return (
    <Page>
      <h1 className="visually-hidden">Not found</h1>
      <Empty
        icon={Compass}
        title="There is no page here"
        action={<ButtonLink to="/">Go to the inbox</ButtonLink>}
      >
        Check the address, or start again from the inbox.
      </Empty>
    </Page>
  );
}

export function Crash() {
  const message = messageOf(useRouteError());
  useTitle("Error");
  const reload = (
    <Button variant="primary" onClick={() => location.reload()}>
      Reload
    </Button>
  );
  return (
    <Page>
      <h1 className="visually-hidden">Error</h1>
      {MISSING_CHUNK.test(message) ? (
        <Empty icon={RefreshCw} tone="accent" title="Reload to open this page" action={reload}>
          byleave was upgraded, or the connection dropped. Your drafts are kept.
        </Empty>
      ) : (
        <Empty icon={CircleAlert} tone="danger" title="This page failed" action={reload}>
          Reload it; your drafts are kept. If it fails again, report this: <code>{message}</code>
        </Empty>
      )}
    </Page>
  );
}
