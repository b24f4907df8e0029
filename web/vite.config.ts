import react from "@vitejs/plugin-react";
import { defineConfig } from "vite";

const server = process.env.BYLEAVE_DEV_SERVER ?? "http://127.0.0.1:8000";

export default defineConfig({
  plugins: [react()],
  resolve: { alias: { "@": `${import.meta.dirname}/src` } },
  server: { proxy: { "/api": server, "/docs": server, "/openapi.json": server } },
  build: {
    outDir: "../src/byleave/server/web",
    emptyOutDir: true,
    // The first versions with light-dark(), on which the themes rest.
    target: ["chrome123", "firefox120", "safari17.5"],
    // The content security policy allows no data: address.
    assetsInlineLimit: 0,
    license: { fileName: "static/licences.txt" },
    reportCompressedSize: false,
    // A test holds the first load to its gzipped budget.
    chunkSizeWarningLimit: 700,
  },
});
