import { Empty, Page, PageHeader } from "@/kit";

export default function RepositoriesPage() {
  return (
    <Page>
      <PageHeader title="Repositories" />
      <Empty title="This page is not built yet">Use the command line, or the API at /docs.</Empty>
    </Page>
  );
}
