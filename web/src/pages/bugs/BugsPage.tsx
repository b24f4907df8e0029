import { Empty, Page, PageHeader } from "@/kit";

export default function BugsPage() {
  return (
    <Page>
      <PageHeader title="Bugs" />
      <Empty title="This page is not built yet">Use the command line, or the API at /docs.</Empty>
    </Page>
  );
}
