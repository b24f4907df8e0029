import { Button } from "./Button";
import { Row } from "./Layout";

interface Props {
  label: string;
  fields: { changed: boolean; clear: () => void };
  busy: boolean;
}

/** The foot of a form that edits saved values. */
export function SaveChanges({ label, fields, busy }: Props) {
  return (
    <Row>
      <Button type="submit" variant="primary" busy={busy} disabled={!fields.changed}>
        {label}
      </Button>
      {fields.changed && <Button onClick={fields.clear}>Discard changes</Button>}
    </Row>
  );
}
