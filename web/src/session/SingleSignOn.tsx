import { useMutation } from "@tanstack/react-query";

import { dataOf } from "@/api/client";
import { Button, ErrorNotice } from "@/kit";

import styles from "./Doorway.module.css";
import { tabStorage } from "./storage";
import { strangerClient } from "./tokens";
import { useSignInMethods } from "./useSignInMethods";

export const CAME_FROM = "sso-from";

/** Shows nothing on a server with no provider. */
export function SingleSignOn({ orPassword }: { orPassword?: boolean }) {
  const { sso } = useSignInMethods();
  const begin = useMutation({
    mutationFn: () => dataOf(strangerClient.POST("/api/v1/auth/sso/begin")),
    onSuccess({ url }) {
      const { pathname, search, hash } = location;
      tabStorage.set(CAME_FROM, pathname.startsWith("/welcome") ? null : pathname + search + hash);
      location.assign(url);
    },
  });
  if (!sso) return null;
  return (
    <>
      <Button variant="primary" busy={begin.isPending} onClick={() => begin.mutate()}>
        Continue with single sign-on
      </Button>
      <ErrorNotice error={begin.error} />
      {orPassword && <p className={styles.or}>or with a password</p>}
    </>
  );
}
