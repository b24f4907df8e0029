import type { ComponentProps } from "react";

import { type Role, useSession } from "@/hooks";
import { Field, Select, sentenceCase } from "@/kit";

import { POWERS, ROLES } from "./roles";

/** Offers no role above the user's own. */
export function RoleField(props: ComponentProps<typeof Select> & { value: string }) {
  const { can } = useSession();
  return (
    <Field label="Role" hint={POWERS[props.value as Role]}>
      <Select {...props}>
        {ROLES.filter(can).map((role) => (
          <option key={role} value={role}>
            {sentenceCase(role)}
          </option>
        ))}
      </Select>
    </Field>
  );
}
