import type { Schemas } from "@/api/client";
import { checked, unreachable } from "@/api/errors";
import { sendSigned } from "@/session/tokens";

export interface ImportOptions {
  tracker: string;
  date_order: string;
  /** `COLUMN=FIELD`, one to a line. */
  columns: string;
  overwrite: boolean;
}

function addressOf(file: File, { columns, ...options }: ImportOptions): string {
  const query = new URLSearchParams({ filename: file.name });
  for (const [name, value] of Object.entries(options)) if (value) query.set(name, String(value));
  for (const line of columns.split("\n")) if (line.trim()) query.append("map", line.trim());
  return `/api/v1/trackers/import?${query}`;
}

/** By XMLHttpRequest, since `fetch` does not tell how much it has sent. */
export async function upload(
  file: File,
  options: ImportOptions,
  onProgress: (share: number) => void,
) {
  // A folder, or a file that has since changed, would otherwise look like a network failure.
  await file
    .slice(0, 1)
    .arrayBuffer()
    .catch(() => {
      throw new Error("The browser cannot read it; choose the export's file again.");
    });
  if (!file.size) throw new Error("The file is empty; export it again.");
  const send = (token: string) =>
    new Promise<Response>((resolve, reject) => {
      const request = new XMLHttpRequest();
      request.open("POST", addressOf(file, options));
      request.setRequestHeader("authorization", `Bearer ${token}`);
      request.setRequestHeader("content-type", "application/octet-stream");
      request.upload.onprogress = (event) => onProgress(event.loaded / (event.total || 1));
      request.onload = () =>
        resolve(new Response(request.responseText, { status: request.status }));
      request.onerror = () => reject(unreachable());
      request.send(file);
    }).then(checked);
  return (await (await sendSigned(send)).json()) as Schemas["JobStatus"];
}
