import { useMutation } from "@tanstack/react-query";

import { toastError } from "@/kit/Toast";
import { signedFetch } from "@/session/tokens";

/** Saves an answer as a file. A plain link could not send the bearer token. */
export function useDownload() {
  return useMutation({
    async mutationFn({ url, filename }: { url: string; filename: string }) {
      const response = await signedFetch(new Request(url));
      const link = document.createElement("a");
      link.href = URL.createObjectURL(await response.blob());
      link.download = filename;
      link.click();
      setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
    },
    onError: toastError,
  });
}
