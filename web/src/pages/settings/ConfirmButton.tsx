import { type ReactNode, useState } from "react";

import { Button } from "@/kit";
import { ConfirmRequest } from "@/kit/RequestDialogs";

interface Props {
  action: string;
  /** What it acts on, as in "Revoke the token ci". */
  object: string;
  request: () => Promise<unknown>;
  /** What will happen. */
  children: ReactNode;
}

export function ConfirmButton({ action, object, request, children }: Props) {
  const [asking, setAsking] = useState(false);
  return (
    <>
      <Button size="small" aria-label={`${action} ${object}`} onClick={() => setAsking(true)}>
        {action}
      </Button>
      {asking && (
        <ConfirmRequest
          title={`${action} ${object}?`}
          description={children}
          action={action}
          request={request}
          onClose={() => setAsking(false)}
        />
      )}
    </>
  );
}
