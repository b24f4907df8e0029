"""Files that wait for their job, which any machine may get.

Each piece is written and deleted in a transaction of its own, so a large file holds nobody up.
A job is added only after all of its pieces.
"""

from collections.abc import Iterator
from datetime import timedelta
from pathlib import Path

from sqlalchemy import Connection, select

from byleave.core.identity import now
from byleave.store.database import Database
from byleave.store.jobs import Job
from byleave.store.scoped import within
from byleave.store.tables.jobs import job_files, jobs

_PIECE_BYTES = 1 << 20
_ARRIVING = timedelta(hours=1)
"""For this long, a piece with no job may belong to an upload that is still being stored."""


def add(database: Database, job: Job, number: int, path: Path) -> None:
    row = {"job": job.id, "org": job.scope.org, "file": number, "name": path.name}
    with path.open("rb") as file:
        for piece in range(path.stat().st_size // _PIECE_BYTES + 1):
            own = {"piece": piece, "created_at": job.created_at, "data": file.read(_PIECE_BYTES)}
            with database.write() as connection:
                connection.execute(job_files.insert(), row | own)


def pieces(connection: Connection, job: Job) -> Iterator[tuple[int, str, bytes]]:
    """Each with its file's number and name, in order. None if some have been dropped."""
    c = job_files.c
    own = (within(job_files, job.scope), c.job == job.id)
    listed = select(c.file, c.piece, c.name).where(*own).order_by(c.file, c.piece)
    found = connection.execute(listed).all()
    if found and (found[0].file, found[0].piece) != (0, 0):
        return
    for file, piece, name in found:
        data = select(c.data).where(*own, c.file == file, c.piece == piece)
        yield file, name, connection.execute(data).scalar_one()


def drop(database: Database, job: str) -> None:
    """From the first piece on, so that what is left of a file cannot pass for all of it."""
    c = job_files.c
    with database.read() as connection:
        listed = select(c.file, c.piece).where(c.job == job).order_by(c.file, c.piece)
        found = connection.execute(listed).all()
    for file, piece in found:
        with database.write() as connection:
            one = (c.job == job, c.file == file, c.piece == piece)
            connection.execute(job_files.delete().where(*one))


def drop_unneeded(database: Database) -> None:
    """What a crash left behind, and the files of jobs that were deleted."""
    c = job_files.c
    orphaned = jobs.c.id.is_(None) & (c.created_at < now() - _ARRIVING)
    query = select(c.job).outerjoin(jobs, jobs.c.id == c.job).distinct()
    with database.read() as connection:
        unneeded = query.where(orphaned | jobs.c.state.in_(("done", "cancelled")))
        found = connection.scalars(unneeded).all()
    for job in found:
        drop(database, job)
