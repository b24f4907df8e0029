"""The made-up project and tracker that the ask, engines and safety suites work on."""
