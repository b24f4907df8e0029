import { Empty, Page, PageHeader } from "@/kit";

export default function RunsPage() {
  return (
    <Page>
      <PageHeader title="Runs" />
      <Empty title="This page is not built yet">Use the command line, or the API at /docs.</Empty>
    </Page>
  );
}
