import { useMutation } from "@tanstack/react-query";
import type { ReactNode } from "react";

import { Button } from "./Button";
import { Confirm, Dialog, DialogActions } from "./Dialog";
import { Form } from "./Field";
import { ErrorNotice } from "./States";

interface Props {
  title: string;
  description?: ReactNode;
  /** The verb on the button. */
  action: string;
  /** The dialog closes when it succeeds, and shows the error when it fails. */
  request: () => Promise<unknown>;
  onClose: () => void;
  children?: ReactNode;
}

function useRequest(request: Props["request"], onClose: () => void) {
  // What it sends or receives may be a secret, so the cache keeps none of it.
  return useMutation({ mutationFn: request, onSuccess: () => onClose(), gcTime: 0 });
}

/** Asks before a request. It is open for as long as it is rendered. */
export function ConfirmRequest({ request, danger = true, ...rest }: Props & { danger?: boolean }) {
  const { mutate, isPending, error } = useRequest(request, rest.onClose);
  return (
    <Confirm
      open
      danger={danger}
      busy={isPending}
      error={error}
      onConfirm={() => mutate()}
      {...rest}
    />
  );
}

/** A form that ends in a request. It is open for as long as it is rendered. */
export function FormDialog({ request, action, children, ...rest }: Props) {
  const { mutate, isPending, error } = useRequest(request, rest.onClose);
  return (
    <Dialog open {...rest}>
      <Form onSubmit={() => mutate()}>
        {children}
        <ErrorNotice error={error} />
        <DialogActions>
          <Button onClick={rest.onClose}>Cancel</Button>
          <Button type="submit" variant="primary" busy={isPending}>
            {action}
          </Button>
        </DialogActions>
      </Form>
    </Dialog>
  );
}
