"""Reading other linters' results, in SARIF 2.1.0."""
