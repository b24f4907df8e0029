"""The schema's version. Alembic is slow to import, so it loads only when there is an upgrade."""

from pathlib import Path

from sqlalchemy import Column, Connection, MetaData, String, Table, inspect, select

from byleave.core.errors import InputError
from byleave.core.progress import stage
from byleave.store.schema import whole_schema

MIGRATIONS = Path(__file__).parent / "migrations"

_version = Table("alembic_version", MetaData(), Column("version_num", String(32), primary_key=True))


def known_versions() -> list[str]:
    """Migrations are named `NNNN_subject.py`, and their revision id is the number."""
    return sorted(file.name[:4] for file in (MIGRATIONS / "versions").glob("[0-9]*.py"))


def stored_version(connection: Connection) -> str | None:
    if not inspect(connection).has_table(_version.name):
        return None
    version: str | None = connection.scalar(select(_version.c.version_num))
    return version


def is_up_to_date(connection: Connection) -> bool:
    return stored_version(connection) == known_versions()[-1]


def bring_up_to_date(connection: Connection) -> None:
    """The caller holds the lock that keeps other processes out."""
    stored, known = stored_version(connection), known_versions()
    if stored is None:
        whole_schema().create_all(connection)
        _version.create(connection)
        connection.execute(_version.insert().values(version_num=known[-1]))
    elif stored not in known:
        raise InputError(
            f"The database has format {stored}, from a newer byleave; upgrade byleave."
        )
    elif stored != known[-1]:
        migrate(connection)


def migrate(connection: Connection, to: str = "head") -> None:
    from alembic import command
    from alembic.config import Config

    config = Config(attributes={"connection": connection})
    config.set_main_option("script_location", str(MIGRATIONS).replace("%", "%%"))
    with stage("Upgrading the database"):
        command.upgrade(config, to)
