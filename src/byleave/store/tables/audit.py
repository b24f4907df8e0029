from sqlalchemy import JSON, Column, Connection, Index, Integer, String, Table, Text, event

from byleave.store.schema import Timestamp, metadata

audit = Table(
    "audit",
    metadata,
    Column("id", Integer, primary_key=True),
    Column("org", Text, nullable=False),
    Column("at", Timestamp, nullable=False),
    Column("actor", Text, nullable=False),
    Column("action", Text, nullable=False),
    Column("subject", Text, nullable=False),
    Column("outcome", Text, nullable=False),
    Column("repository", Text),
    Column("run", String(32)),
    Column("details", JSON, nullable=False),
    Index(None, "org", "id"),
    Index(None, "org", "subject"),
)


def make_append_only(connection: Connection) -> None:
    """The database itself refuses to change or delete an entry."""
    refusal = "'the audit log is append-only'"
    if connection.dialect.name == "sqlite":
        for verb in ("update", "delete"):
            connection.exec_driver_sql(
                f"CREATE TRIGGER audit_no_{verb} BEFORE {verb} ON audit "
                f"BEGIN SELECT RAISE(ABORT, {refusal}); END"
            )
        return
    connection.exec_driver_sql(
        "CREATE FUNCTION audit_refuse() RETURNS trigger LANGUAGE plpgsql AS "
        f"$$ BEGIN RAISE integrity_constraint_violation USING MESSAGE = {refusal}; END $$"
    )
    connection.exec_driver_sql(
        "CREATE TRIGGER audit_append_only BEFORE UPDATE OR DELETE OR TRUNCATE ON audit "
        "EXECUTE FUNCTION audit_refuse()"
    )


event.listen(audit, "after_create", lambda _, connection, **__: make_append_only(connection))
