"""The schema, one module for each subject. Every table has an `org` column."""
