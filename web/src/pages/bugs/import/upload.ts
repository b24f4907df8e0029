import type { Schemas } from "@/api/client";
import { checked, unreachable } from "@/api/errors";
import { sendSigned } from "@/session/tokens";

export interface ImportOptions {
  tracker: string;
  date_order: string;
  /** `COLUMN=FIELD`, one to a line. */
  columns: string;
  overwrite: boolean;
  /** The key of the repository that the tracker belongs to. */
  repository?: string;
}

function addressOf({ columns, ...options }: ImportOptions): string {
  const query = new URLSearchParams();
  for (const [name, value] of Object.entries(options)) if (value) query.set(name, String(value));
  for (const line of columns.split("\n")) if (line.trim()) query.append("map", line.trim());
  return `/api/v1/trackers/import?${query}`;
}

async function formOf(files: File[]): Promise<FormData> {
  const form = new FormData();
  for (const file of files) {
    // A folder, or a file that has since changed, would otherwise look like a network failure.
    await file
      .slice(0, 1)
      .arrayBuffer()
      .catch(() => {
        throw new Error(`The browser cannot read ${file.name}; choose the export's files again.`);
      });
    if (!file.size) throw new Error(`${file.name} is empty; export it again.`);
    form.append("file", file);
  }
  return form;
}

/** By XMLHttpRequest, since `fetch` does not tell how much it has sent. */
export async function upload(
  files: File[],
  options: ImportOptions,
  onProgress: (share: number) => void,
) {
  const form = await formOf(files);
  const send = (token: string) =>
    new Promise<Response>((resolve, reject) => {
      const request = new XMLHttpRequest();
      request.open("POST", addressOf(options));
      request.setRequestHeader("authorization", `Bearer ${token}`);
      request.upload.onprogress = (event) => onProgress(event.loaded / (event.total || 1));
      request.onload = () =>
        resolve(new Response(request.responseText, { status: request.status }));
      request.onerror = () => reject(unreachable());
      request.send(form);
    }).then(checked);
  return (await (await sendSigned(send)).json()) as Schemas["JobStatus"];
}
