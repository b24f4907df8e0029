import { Empty, Page, PageHeader } from "@/kit";

export default function SettingsPage() {
  return (
    <Page>
      <PageHeader title="Settings" />
      <Empty title="This page is not built yet">Use the command line, or the API at /docs.</Empty>
    </Page>
  );
}
