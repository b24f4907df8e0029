"""Dependencies, migrations and infrastructure."""

import json

import pytest

from byleave.code.manifests.changes import dependency_changes
from tests.support.cli import byleave

DJANGO = "class Migration(migrations.Migration):\n    operations = [%s]\n"
ALEMBIC = '"""Drop table a"""\ndef upgrade():\n    %s\n\ndef downgrade():\n    op.drop_table("b")\n'
RAILS = "class A < B\n  def up\n    %s\n  end\n  def down\n    drop_table :b\n  end\nend\n"
PY, REVISION, RB = "a/migrations/0002_a.py", "alembic/versions/1a.py", "db/migrate/20240101_a.rb"
SQL = "migrations/002_a.sql"
REBUILD = "CREATE TABLE b (c int);\nDROP TABLE a;\nALTER TABLE b RENAME TO a;"


@pytest.mark.parametrize(
    ("old", "new", "change"),
    [
        ("^1.2.3", "^2.0.0", "major"),
        ("1.9.0", "1.10.0", "minor"),
        ("1.0.0-rc.9", "1.0.0-rc.10", "patch"),
        ("1.0.0", "1.0.0-rc.1", "downgrade"),
        (">=2 <3", ">=1 <3", "downgrade"),
        ("^1", "^1 || ^2", "major"),
        ("^1.2", "~1.2.0", "constraint"),
        ("1.0.0", "github:someone/a", "source"),
        (None, "1", "added"),
        ("1", None, "removed"),
    ],
)
def test_the_step_of_a_dependency(changed, old, new, change):
    sides = (
        {"package.json": json.dumps({"dependencies": {"a": v} if v else {}})} for v in (old, new)
    )
    [found] = dependency_changes(changed(*sides))
    assert (found.name, found.old, found.new, found.change) == ("a", old, new, change)


def cargo_lock(**versions):
    entry = '[[package]]\nname = "{}"\nversion = "{}"\nsource = "registry+r"\n'
    return "\n".join(entry.format(*pair) for pair in versions.items())


def test_a_lock_file_adds_only_what_the_manifest_does_not_show(changed):
    before = {"Cargo.toml": '[dependencies]\na = "1"\n', "Cargo.lock": cargo_lock(a="1.4", b="1.0")}
    after = {"Cargo.toml": '[dependencies]\na = "2"\n', "Cargo.lock": cargo_lock(a="2.1", b="1.1")}
    found = dependency_changes(changed(before, after))
    assert [(one.name, one.new, one.locked) for one in found] == [
        ("a", "2", False),
        ("b", "1.1", True),
    ]


def test_a_dependency_that_moves_between_manifests_is_no_change(changed):
    after = {"requirements.txt": None, "pyproject.toml": '[project]\ndependencies = ["a==1"]\n'}
    assert dependency_changes(changed({"requirements.txt": "a==1\n"}, after)) == []


@pytest.mark.parametrize(
    ("entry", "warns"),
    [
        ('a = "2"', True),
        ('a = "0.9"', True),
        ('a = "1"\nnew-one = "1"', True),
        ('a = "1.2"', False),
        ('a = "1" # A', False),
    ],
)
def test_a_lock_file_that_cannot_serve_its_manifest(findings, entry, warns):
    before = {"Cargo.toml": '[dependencies]\na = "1"\n', "Cargo.lock": cargo_lock(a="1.4")}
    found = findings(before, {"Cargo.toml": f"[dependencies]\n{entry}\n"}, "deps.")
    assert [one.rule for one in found] == ["deps.stale-lock"] * warns


@pytest.mark.parametrize(("folder", "warns"), [("", True), ("apps/web/", True), ("other/", False)])
def test_a_lock_file_covers_the_folders_that_it_names(findings, folder, warns):
    lock = {"packages": {"apps/web": {}, "node_modules/a": {"version": "1.0.0"}}}
    path, text = f"{folder}package.json", '{"dependencies": {"a": "%s"}}'
    before = {path: text % "^1", "package-lock.json": json.dumps(lock)}
    assert bool(findings(before, {path: text % "^2"}, "deps.")) == warns


@pytest.mark.parametrize(
    ("path", "text", "rule"),
    [
        (SQL, "-- Tidy.\nDROP TABLE IF EXISTS a;\r\n", "destructive"),
        (SQL, "alter table a\n  add b int,\n  drop c;", "destructive"),
        (SQL, "TRUNCATE a;", "destructive"),
        (SQL, "DELETE FROM a;", "destructive"),
        (SQL, "ALTER TABLE a RENAME COLUMN b TO c;", "breaking"),
        (SQL, "ALTER TABLE a ADD COLUMN b numeric(9, 2) NOT NULL;", "breaking"),
        (SQL, "ALTER TABLE a ADD COLUMN b int NOT NULL DEFAULT 0;", None),
        (SQL, "ALTER TABLE a DROP CONSTRAINT b; ALTER TABLE a ALTER b DROP NOT NULL;", None),
        (SQL, "/* DROP TABLE a; */ INSERT INTO b VALUES ('DROP TABLE a'); DROP INDEX c;", None),
        (SQL, "CREATE TEMP TABLE a (b int);\nDROP TABLE a;", None),
        (SQL, REBUILD, None),
        (SQL, "-- +goose Up\nCREATE INDEX a ON b(c);\n-- +goose Down\nDROP TABLE b;", None),
        ("sql/V2__a.sql", "DROP TABLE a;", "destructive"),
        ("sql/U2__a.sql", "DROP TABLE a;", None),
        ("prisma/migrations/1_a/migration.sql", 'ALTER TABLE "A" DROP COLUMN "b";', "destructive"),
        (SQL, "/* You are about to drop the column `c` */\n" + REBUILD, "destructive"),
        ("migrations/1_a/down.sql", "DROP TABLE a;", None),
        ("reports/a.sql", "DROP TABLE a;", None),
        (PY, DJANGO % 'migrations.DeleteModel(name="A")', "destructive"),
        (PY, DJANGO % 'migrations.RenameField("a", "b", "c")', "breaking"),
        (PY, DJANGO % 'migrations.RunSQL("DROP TABLE a")', "destructive"),
        (PY, DJANGO % 'migrations.RunSQL("SELECT 1", "DROP TABLE a")', None),
        (PY, DJANGO % 'migrations.S(state_operations=[migrations.DeleteModel("A")])', None),
        (REVISION, ALEMBIC % 'op.drop_column("a", "b")', "destructive"),
        (REVISION, ALEMBIC % 'op.add_column("a", sa.Column("b", T(), nullable=False))', "breaking"),
        (REVISION, ALEMBIC % 'op.add_column("a", sa.Column("b", T()))', None),
        (RB, RAILS % "remove_column :a, :b", "destructive"),
        (RB, RAILS % "rename_table :a, :b", "breaking"),
        (RB, RAILS % "reversible { |way| way.down { drop_table :a } }", None),
    ],
)
def test_the_forward_half_of_a_migration(findings, path, text, rule):
    found = findings({}, {path: text}, "migration.")
    assert [one.rule for one in found] == ([f"migration.{rule}"] if rule else [])


def test_a_table_that_the_same_change_makes_has_no_data(findings):
    files = {"migrations/001_a.sql": "CREATE TABLE a (b int);", SQL: "ALTER TABLE a DROP b;"}
    assert not findings({}, files, "migration.")


@pytest.mark.parametrize(
    ("after", "warns"),
    [
        ("CREATE TABLE a (b text);\n", True),
        (None, True),
        ("-- A.\nCREATE TABLE a (b int);\n", False),
    ],
)
def test_an_edit_to_a_migration_that_the_target_has(findings, after, warns):
    found = findings({SQL: "CREATE TABLE a (b int);\n"}, {SQL: after}, "migration.")
    assert [one.rule for one in found] == ["migration.edited"] * warns


INGRESS = (
    'resource "a" "b" {\n  ingress {\n    from_port = %d\n'
    '    to_port = %d\n    cidr_blocks = ["%s/0"]\n  }\n}\n'
)
SERVICE = "apiVersion: v1\nkind: Service\nspec:\n  type: LoadBalancer\n  ports:\n    - port: %d\n"
COMPOSE = "services:\n  a:\n    %s\n"


@pytest.mark.parametrize(
    ("path", "before", "after", "rule"),
    [
        ("Dockerfile", "FROM a\nUSER app\n", "FROM a\nUSER root\n", "root"),
        ("Dockerfile", "FROM a\nUSER app\n", "FROM a\n", "root"),
        ("Dockerfile", "FROM a\n", "FROM a\nUSER root\nRUN b\nUSER app\n", None),
        ("Dockerfile", "FROM a\nUSER root\n", "FROM b\nUSER root\n", None),
        ("compose.yml", "", COMPOSE % "privileged: true", "privileged"),
        ("compose.yml", "", COMPOSE % "user: '0:0'", "root"),
        ("compose.yml", "", COMPOSE % 'ports: ["0.0.0.0:5432:5432"]', "open-port"),
        ("compose.yml", "", COMPOSE % 'ports: ["127.0.0.1:22:22", "80:80"]', None),
        ("compose.yml", "", COMPOSE % "# privileged: true", None),
        ("pod.yaml", "", "securityContext:\n  runAsUser: 0\n", "root"),
        ("a.yaml", SERVICE % 80, SERVICE % 22, "open-port"),
        ("a.tf", INGRESS % (443, 443, "0.0.0.0"), INGRESS % (20, 25, "0.0.0.0"), "open-port"),
        ("a.tf", "", INGRESS % (443, 443, "0.0.0.0"), None),
        ("a.tf", "", INGRESS.replace("ingress", "egress") % (0, 65535, "0.0.0.0"), None),
        ("a.vue", "", '<a v-html="b" />\n', "html"),
    ],
)
def test_signs_in_infrastructure(findings, path, before, after, rule):
    found = findings({path: before}, {path: after}, "risky.")
    assert [one.rule for one in found] == ([f"risky.{rule}"] if rule else [])


def test_a_table_that_is_dropped_in_each_of_several_databases_is_one_warning(findings):
    files = {
        "migrations/mysql/002_a.sql": "DROP TABLE `a`;",
        "migrations/postgres/002_a.sql": 'DROP TABLE IF EXISTS public."a" CASCADE;',
        "migrations/sqlite/002_a.sql": "drop table a;",
        "migrations/sqlite/003_b.sql": "ALTER TABLE b DROP COLUMN c;",
        "migrations/sqlite/004_b.sql": "ALTER TABLE b DROP COLUMN d;",
    }
    paths = list(files)
    found = [[one.path for one in (each, *each.related)] for each in findings({}, files, "migr")]
    assert found == [paths[:3], [paths[3]], [paths[4]]]


@pytest.mark.parametrize(
    ("path", "text"),
    [
        ("a.yaml", "".join(f"{' ' * depth}a:\n" for depth in range(600))),
        ("a.yaml", "- " * 600 + "a\n"),
        ("a.kt", 'val a = "${' * 1200),
    ],
    ids=["mappings", "lists", "templates"],
)
def test_nesting_that_would_overflow_a_grammar_ends_no_review(repo, path, text):
    repo.commit({"README.md": "A\n"})
    repo.commit({path: text})
    report = byleave("review", "--repo", repo.path, "--format", "json").json
    assert report["complete"]
    assert (report["files"][0]["broken"], report["verdict"]) == (True, "comment")
