"""Changes of architecture, which a team may want to record with their reasons."""

import re
from collections.abc import Iterator, Sequence

from byleave.code.paths import is_auxiliary, is_test
from byleave.code.workspace import Workspace
from byleave.core.change import ChangedFile
from byleave.docs.result import Reason

_INFRASTRUCTURE = {
    "database": r"psycopg\d?|asyncpg|pgx?|postgres(ql)?|(py)?mysql\w*|mariadb|(py)?mongo(db|ose)?"
    r"|cassandra|dynamodb|clickhouse|neo4j|cockroach(db)?",
    "cache": r"(io)?redis|valkey|(py)?memcached?",
    "message broker": r"(aio)?kafka(js)?|sarama|rabbitmq|pika|amqp\w*|nats|pulsar",
    "job queue": r"celery|dramatiq|bullmq|temporal(io)?|asynq",
    "search engine": r"elasticsearch|opensearch|meilisearch|solr",
    "web framework": r"django|flask|fastapi|express|fastify|koa|nestjs",
    "protocol": r"grpc(io)?|graphql",
}
_COMPOSE = re.compile(r"(^|/)(docker-)?compose[\w.-]*\.ya?ml$")
_IMAGE = re.compile(r"^\s*image:\s*[\"']?([\w./-]+)", re.MULTILINE)
_SERVICE = re.compile(
    r"((?:services|apps)/[^/]+)/(Dockerfile|package\.json|pyproject\.toml|go\.mod)"
)


def decision_reasons(
    workspace: Workspace, files: Sequence[ChangedFile], dependencies: Sequence[Reason]
) -> Iterator[Reason]:
    """`dependencies` are the reasons that the manifests gave."""
    for each in dependencies:
        if (
            each.kind == "dependency"
            and each.action != "changed"
            and (role := role_of(each.subject))
        ):
            verb = "takes on" if each.action == "added" else "gives up"
            message = f"The project {verb} a {role}, `{each.subject}`."
            yield Reason("decision", message, each.subject, each.path, each.line, each.action)
    services = set()
    for file in files:
        if is_test(file.path) or is_auxiliary(file.path):
            continue
        if _COMPOSE.search(file.path) and not re.search(r"test|dev|\bci\b", file.path):
            yield from _new_images(workspace, file)
        elif file.kind == "added" and (service := _SERVICE.fullmatch(file.path)):
            folder = service[1]
            known = any(path.startswith(f"{folder}/") for path in workspace.before.files)
            if not known and folder not in services:
                services.add(folder)
                message = f"`{folder}` is a new service."
                yield Reason("decision", message, folder, file.path, None, "added")


def _new_images(workspace: Workspace, file: ChangedFile) -> Iterator[Reason]:
    had = set(_IMAGE.findall(workspace.text(file, "old")))
    for line, text in file.added.items():
        if (image := _IMAGE.match(text)) and image[1] not in had and (role := role_of(image[1])):
            message = f"The deployment takes on a {role}, `{image[1]}`."
            yield Reason("decision", message, image[1], file.path, line, "added")


def role_of(name: str) -> str | None:
    """The kind of infrastructure that a dependency or an image stands for, if any."""
    words = re.split(r"[^a-z0-9]+", name.lower())
    roles = (
        role
        for role, pattern in _INFRASTRUCTURE.items()
        # A framework's plugin, named after it, is no change of framework.
        if any(re.fullmatch(pattern, w) for w in ([name] if role == "web framework" else words))
    )
    return None if name.startswith(("@types/", "types-", "pytest")) else next(roles, None)
