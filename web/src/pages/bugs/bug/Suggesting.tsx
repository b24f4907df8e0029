import { type ComponentProps, useId } from "react";

import { Input } from "@/kit";

import { naturally } from "../filters";

/** Free text, with the values that the tracker has as suggestions. */
export function Suggesting({
  options = [],
  ...input
}: { options?: string[] } & ComponentProps<"input">) {
  const id = useId();
  return (
    <>
      <Input list={id} autoComplete="off" {...input} />
      <datalist id={id}>
        {[...options].sort(naturally).map((one) => (
          <option key={one} value={one} />
        ))}
      </datalist>
    </>
  );
}
