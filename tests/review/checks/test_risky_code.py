import pytest

from byleave.code.languages import language_named
from byleave.review.risky.search import search

CHILD = "import {exec, spawn} from 'node:child_process';\n"
GO = "package a\nfunc f(x string, n int) {\n%s\n}\n"

CASES = [
    ("python", "eval(x)", "eval"),
    ("python", "import builtins as b\nb.exec(f'a = {x}')", "eval"),
    ("python", "eval('1 + 1')", None),
    ("python", "model.eval()\nast.literal_eval(x)\n# eval(x)\n'eval(x)'", None),
    ("python", "from ast import literal_eval as eval\neval(x)", None),
    ("python", "def eval(x): ...\neval(x)", None),
    ("python", "os.system('rm ' + x)", "shell"),
    ("python", "from os import system as run\nrun('rm %s' % x)", "shell"),
    ("python", "import subprocess as sp\nsp.run(f'rm {x}', shell=True)", "shell"),
    ("python", "subprocess.run(args='rm {}'.format(x), shell=True)", "shell"),
    ("python", "subprocess.run(['bash', '-c', f'rm {x}'])", "shell"),
    ("python", "c = 'ls'\ndef f(c):\n  os.system(c)", "shell"),
    ("python", "def f():\n  c = 'ls'\n  os.system(c)", None),
    ("python", "def f():\n  os.system(c)\nc = 'ls'", None),
    ("python", "subprocess.run(['rm', x])\nsubprocess.run(x, shell=False)", None),
    ("python", "subprocess.run('ls | wc', shell=True)\nos.system(CLEAR)", None),
    ("python", "os.system('cls' if windows else 'clear')", None),
    ("python", "os.system(f'rm {shlex.quote(x)}')", None),
    ("python", "db.execute(f'SELECT a FROM t WHERE b = {x}')", "sql"),
    ("python", "def f(x):\n  q = 'delete from t where b = ' + x\n  db.execute(q)", "sql"),
    ("python", "q = 'SELECT a FROM t'\nif x:\n  q += f' WHERE b = {x}'\ndb.execute(q)", "sql"),
    ("python", "db.execute(text('UPDATE t SET a = %s' % x))", "sql"),
    ("python", "db.execute('SELECT a FROM t WHERE b = %s', (x,))", None),
    *(
        ("python", f"q += f\" and made {operator} '{{x}}'\"", "sql")
        for operator in ("=", "!=", ">=", "<=", "<>", "<", "like")
    ),
    ("python", "db.execute(f'SELECT a FROM {TABLE} LIMIT {int(x)}')", None),
    ("python", "m = ','.join('?' * len(x))\ndb.execute(f'SELECT a FROM t WHERE b IN ({m})')", None),
    ("python", "db.execute('DELETE FROM t WHERE b IN (%s)' % ','.join('?' for _ in x))", None),
    ("python", "db.execute(SQL('SELECT a FROM {}').format(sql.Identifier(x)))", None),
    ("python", "task.execute(f'update {x}')", None),
    ("python", "from pickle import loads\nloads(x)", "deserialize"),
    ("python", "yaml.load(x, Loader=yaml.Loader)", "deserialize"),
    ("python", "yaml.load(x, yaml.CSafeLoader)\njson.loads(x)\npickle.dumps(x)", None),
    ("python", "from yaml import CSafeLoader as Loader\nyaml.load(x, Loader=Loader)", None),
    ("python", "from yaml import Loader, load\nload(x, Loader)", "deserialize"),
    ("python", "pickle.loads(pickle.dumps(x))", None),
    ("python", "yaml = YAML()\nyaml.load(x)", None),
    ("python", "requests.get(x, verify=False)", "tls"),
    ("python", "session.verify = False", "tls"),
    ("python", "c.verify_mode = ssl.CERT_NONE", "tls"),
    ("python", "ssl._create_default_https_context = ssl._create_unverified_context", "tls"),
    ("python", "def get(verify=False): ...\nget(x, verify=True)\nparse(x, verify=False)", None),
    ("python", "off = c.verify_mode == ssl.CERT_NONE", None),
    ("python", "import pdb; pdb.set_trace()", "debugger"),
    ("python", "__import__('pdb').set_trace()", "debugger"),
    ("python", "gdb.breakpoint()", None),
    ("javascript", "window.eval(x)", "eval"),
    ("javascript", "new Function('a', x)", "eval"),
    ("javascript", "setTimeout('go(' + x + ')', 1)", "eval"),
    ("javascript", "setTimeout(x, 1); setTimeout(() => go('a'), 1); Function('return this')", None),
    ("typescript", CHILD + "exec(`rm ${x}`)", "shell"),
    ("typescript", CHILD + "const run = promisify(exec); run('rm ' + x)", "shell"),
    ("typescript", CHILD + "spawn('rm', [x], {shell: true})", "shell"),
    ("typescript", CHILD + "spawn('rm', [x]); exec(`ls`); /a/.exec(x); re.exec(x)", None),
    ("typescript", "import * as cp from 'child_process'; cp.execSync(x)", "shell"),
    ("javascript", "const {exec: e} = require('child_process'); e('rm ' + x)", "shell"),
    ("javascript", "require('child_process').exec('rm ' + x)", "shell"),
    ("tsx", "const A = () => { const q = `SELECT a FROM ${x}`; db.query(q); return <b/> }", "sql"),
    ("typescript", "async function f() { await db.query<A>(`SELECT a FROM ${x}`) }", "sql"),
    ("typescript", "db.query('SELECT a FROM t WHERE b = $1', [x])", None),
    ("typescript", "db.query(sql`SELECT a FROM ${x}`); db.query`SELECT a FROM ${x}`", None),
    ("javascript", "const s = require('node-serialize'); s.unserialize(x)", "deserialize"),
    ("typescript", "new Agent({rejectUnauthorized: false})", "tls"),
    ("typescript", "process.env['NODE_TLS_REJECT_UNAUTHORIZED'] = '0'", "tls"),
    ("typescript", "type A = {rejectUnauthorized: false}; f({rejectUnauthorized: true})", None),
    ("javascript", "debugger;", "debugger"),
    ("javascript", "// debugger;\nlog('debugger')", None),
    ("go", GO % 'exec.Command("sh", "-c", "rm " + x)', "shell"),
    ("go", 'package a\nimport e "os/exec"\nfunc f() { e.Command("sh", "-c", x) }', "shell"),
    ("go", GO % 'exec.Command("rm", x)\nexec.Command("sh", "-c", "ls")', None),
    ("go", GO % 'q := fmt.Sprintf("SELECT a FROM %s", x)\ndb.QueryContext(ctx, q)', "sql"),
    ("go", GO % "db.Exec(`DELETE FROM ` + x)", "sql"),
    ("go", GO % 'db.Query(fmt.Sprintf("SELECT a FROM t LIMIT %d", n))', None),
    ("go", GO % 'const t = "t"\ndb.Query("SELECT a FROM " + t + " WHERE b = ?", x)', None),
    ("go", GO % "c := tls.Config{InsecureSkipVerify: true}", "tls"),
    ("go", GO % "c.InsecureSkipVerify = true", "tls"),
    ("go", GO % "c := tls.Config{InsecureSkipVerify: x}", None),
    ("go", GO % "runtime.Breakpoint()", "debugger"),
]


def risks(language, code):
    return search(code + "\n", language_named(language), in_test=False)


@pytest.mark.parametrize(("language", "code", "rule"), CASES)
def test_rules(language, code, rule):
    assert [one.risk for one in risks(language, code)] == ([rule] if rule else [])


QUERIES = [
    ("python", "conn.cursor(f\"SELECT a FROM t WHERE n = '{who}'\")", "warning"),
    ("python", "return 'select a, b from t where n = ' + who + ' limit 1'", "warning"),
    ("python", "Q = 'SELECT a FROM t WHERE n = {who}'\nrun(Q.format(who=x))", "warning"),
    ("python", "run('INSERT INTO t (a, b) VALUES (%d, %s)' % (n, x))", "warning"),
    ("python", "q += f\" AND name LIKE '%{x}%'\"", "warning"),
    ("python", "q = (\n  'SELECT a FROM t '  # all\n  f'WHERE b = {x}'\n)", "warning"),
    ("python", "def f(t='a'):\n  run(f'DELETE FROM t WHERE a = {t}')", "warning"),
    ("python", "t = input()\nrun(f'DROP TABLE {t}')", "warning"),
    (
        "python",
        "a = ['1']\na.append(x)\nrun(f\"DELETE FROM t WHERE a = '{','.join(a)}'\")",
        "warning",
    ),
    ("javascript", "pool.query({text: `SELECT a FROM t WHERE id = ${id}`})", "warning"),
    ("javascript", "run(`SELECT a FROM t ORDER BY ${req.query.by}`)", "warning"),
    ("typescript", "const t = 1; (t: string) => run('DELETE FROM t WHERE a = ' + t)", "warning"),
    ("go", GO % 'run(fmt.Sprintf("SELECT a FROM t WHERE n = %d AND b = %s", n, x))', "warning"),
    ("python", "def f(a):\n  q = 'SELECT a FROM t WHERE b = '\n  q += a", "warning"),
    ("python", "catalog.run(f'SELECT a FROM t WHERE b = {remarks}')", "warning"),
    ("python", "B = sys.argv[1]\nrun(f'SELECT a FROM t WHERE b = {B}')", "warning"),
    ("python", "run(f'SELECT a FROM t WHERE b = {unquote(x)}')", "warning"),
    ("python", "def f(q, a): run(q + ' WHERE b = ' + a)", "warning"),
    ("python", "run(f'''-- all\nSELECT a FROM t WHERE b IN ({ids})''')", "warning"),
    ("go", GO % 'u := find(x)\nq := "SELECT a FROM t WHERE b = "\nq += u.ID', "warning"),
    ("javascript", "run(`SELECT a FROM t WHERE b = $${n}`)", None),
    ("python", "run(f'UPDATE {self.table} SET {column} = %s', x)", "note"),
    ("python", "run('SELECT %s FROM t WHERE a = %d' % (a, n))", "note"),
    ("python", "run(f'SELECT a FROM t WHERE {condition} ORDER BY {by}')", "note"),
    ("go", GO % 'run("SELECT a FROM feeds WHERE " + b.condition())', "note"),
    ("python", "for t in ('a', 'b'): run(f'DELETE FROM {t}')", None),
    ("python", "run(f'SELECT a FROM t WHERE b IN ({placeholders})')", None),
    ("python", "jobs = [('SELECT a FROM t WHERE b = %s', x)]", None),
    ("python", "log.debug(f'SELECT a FROM t WHERE b = {x}')", None),
    ("python", "say(f'Select a file from {x}', f'select one from {x}', f'update {x} set')", None),
    ("javascript", "run(`SELECT a FROM t WHERE b IN (${x.map(() => '?').join(',')})`)", None),
    ("go", GO % 'for _, t := range []string{"a", "b"} { run("DELETE FROM " + t) }', None),
]


@pytest.mark.parametrize(("language", "code", "severity"), QUERIES)
def test_data_in_a_query_is_a_warning_and_doubt_is_a_note(language, code, severity):
    found = [(one.risk, one.severity) for one in risks(language, code)]
    assert found == [("sql", severity)] * bool(severity)


@pytest.mark.parametrize(("values", "count"), [("{x}", 0), ("{x} AND c = {y}", 1)])
def test_an_old_query_is_news_only_with_a_new_value(findings, values, count):
    before, after = "SELECT a FROM t WHERE b = {x}", f"SELECT a, c FROM t WHERE b = {values}"
    assert len(findings(*({"a.py": f"run(f'{q}')\n"} for q in (before, after)), "risky.")) == count


@pytest.mark.parametrize(
    ("code", "rule"),
    [
        ("import os\nfrom cli import ARGS\nos.system('rm ' + ARGS.path)", "risky.shell"),
        ("rules = {'a': '1'}\nload_into(rules)\neval(rules['a'])", "risky.eval"),
    ],
)
def test_what_only_looks_constant_is_not_trusted_to_be_run(code, rule):
    assert [f"risky.{one.risk}" for one in risks("python", code)] == [rule]


OLD = "def f(x):\n    return eval(x, {'a': 1})\n"


@pytest.mark.parametrize(
    ("after", "expected"),
    [
        ({"a.py": "import os\n" + OLD}, []),
        ({"a.py": 'def f(x):\n  if x:\n    return eval(\n x,\n {"a": 1},\n)\n'}, []),
        ({"a.py": "y = 1\n", "b.py": OLD}, []),
        ({"a.py": OLD, "b.py": OLD}, [("b.py", 2, "warning")]),
        ({"a.py": OLD.replace("f(", "g(") + "\n\n" + OLD}, [("a.py", 2, "warning")]),
        ({"tests/test_a.py": "eval(y)\nbreakpoint()\n"}, [("tests/test_a.py", 2, "warning")]),
        ({"scripts/a.py": "os.system(y)\n"}, [("scripts/a.py", 1, "note")]),
        ({"src/release/a.py": "os.system(y)\n"}, [("src/release/a.py", 1, "warning")]),
        ({"examples/a.py": "eval(y)\n"}, [("examples/a.py", 1, "note")]),
        ({"b.py": "# é\r\neval(y)\r\n".encode("utf-16")}, [("b.py", 2, "warning")]),
    ],
)
def test_only_what_is_introduced(findings, after, expected):
    found = findings({"a.py": OLD}, after, "risky.")
    assert [(one.path, one.line, one.severity) for one in found] == expected


def test_a_new_name_for_a_value_is_no_new_risk(findings):
    code = "import os\nos.system('rm ' + {})\n"
    assert not findings({"a.py": code.format("a")}, {"a.py": code.format("path")}, "risky.")


def test_a_query_that_becomes_unsafe_is_shown_where_it_changed(findings):
    code = "def f(db, x):\n    q = {}\n    db.execute(q)\n"
    before, after = code.format("'DELETE FROM t'"), code.format("f'DELETE FROM {x}'")
    assert [one.line for one in findings({"a.py": before}, {"a.py": after}, "risky.sql")] == [2]


@pytest.mark.parametrize(
    ("path", "code", "suggestion"),
    [
        ("a.py", "é = yaml.load(f)  # all\r\n", "é = yaml.safe_load(f)  # all"),
        ("a.py", "get(\n    url,\n    verify=False,\n)\n", "    verify=True,"),
        ("a.py", "def f():\n    breakpoint()\n    g()\n", ""),
        ("a.py", "def f():\n    breakpoint()\n", None),
        ("a.js", "if (a)\n  debugger;\nb();\n", None),
        ("a.go", GO % "\tc.InsecureSkipVerify = true", "\tc.InsecureSkipVerify = false"),
    ],
)
def test_suggestions(findings, path, code, suggestion):
    assert [one.suggestion for one in findings({}, {path: code}, "risky.")] == [suggestion]
