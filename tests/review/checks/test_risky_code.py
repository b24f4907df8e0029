import pytest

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
    ("python", "db.execute(f'SELECT a FROM {TABLE} LIMIT {int(x)}')", None),
    ("python", "m = ','.join('?' * len(x))\ndb.execute(f'SELECT a FROM t WHERE b IN ({m})')", None),
    ("python", "db.execute('DELETE FROM t WHERE b IN (%s)' % ','.join('?' for _ in x))", None),
    ("python", "db.execute(SQL('SELECT a FROM {}').format(sql.Identifier(x)))", None),
    ("python", "q = f'DELETE FROM {x}'\nq = 'DELETE FROM t'\ndb.execute(q)", None),
    ("python", "def f(x):\n  q = f'DELETE FROM {x}'\ndef g(q):\n  db.execute(q)", None),
    ("python", "task.execute(f'update {x}')", None),
    ("python", "from pickle import loads\nloads(x)", "deserialize"),
    ("python", "yaml.load(x, Loader=yaml.Loader)", "deserialize"),
    ("python", "yaml.load(x, yaml.CSafeLoader)\njson.loads(x)\npickle.dumps(x)", None),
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


@pytest.mark.parametrize(("language", "code", "rule"), CASES)
def test_rules(language, code, rule):
    found = [one.risk.rule for one in search(code + "\n", language, in_test=False)]
    assert found == ([f"risky.{rule}"] if rule else [])


COUNT = "db.execute(f'SELECT count(*) FROM {t}')"
OWN = "class A:\n  {}\n  def f(self): db.execute('DELETE FROM ' + self.t)"
GO_COUNT = 'db.Query(fmt.Sprintf("SELECT count(*) FROM %s", t))'
JS_COUNT = "db.query(`SELECT count(*) FROM ${t}`)"
JS_OWN = "class A {{ {}\n f() {{ db.query(`DELETE FROM ${{this.t}}`) }} }}"
PAIRS = "for a, b in [('a', 'b')]: db.execute(f'{}')"
CHECKED = "def f(t=None):\n  if t is None: t = 'a'\n  if t not in {}\n  " + COUNT.replace(
    "{t}", "{{t}}"
)
QUERIES = [
    ("python", CHECKED.format("('a', 'b'): raise ValueError"), None),
    ("python", CHECKED.format("ALL: abort(400)"), None),
    ("python", CHECKED.format("ALL: log(t)"), "warning"),
    ("python", CHECKED.format("request.json: return"), "warning"),
    ("python", CHECKED.format("ALL and strict: return"), "warning"),
    ("python", CHECKED.format("ALL: return\n  t += input()"), "warning"),
    ("python", f"def f(t, x):\n  if x:\n    if t not in ALL: return\n  {COUNT}", "warning"),
    ("javascript", f"r => {{ const t = r.t; if (!ALL.includes(t)) throw e; {JS_COUNT} }}", None),
    ("javascript", f"t => {{ if (!ALL.has(t)) {{ return }} {JS_COUNT} }}", None),
    ("javascript", f"t => {{ if (ALL.has(t)) return; {JS_COUNT} }}", "warning"),
    ("python", "def f(n): db.execute('SELECT a FROM t LIMIT %d' % n)", None),
    ("python", "def f(n, a): db.execute('SELECT %s FROM t LIMIT %d' % (a, n))", "warning"),
    ("python", OWN.format("t = 'a'\n  def g(self, x): x.seen[(self.t, 1)] = x"), None),
    ("python", f"def f(t):\n  if t is None or t == '': t = 'a'\n  {COUNT}", "warning"),
    ("python", f"def f(t):\n  if not t or t not in ALL: t = 'a'\n  {COUNT}", None),
    (
        "go",
        f'package p\nfunc f(t string) {{\nif len(t) == 0 {{ t = "a" }}\n{GO_COUNT}\n}}',
        "warning",
    ),
    ("python", PAIRS.format("SELECT a FROM t WHERE {a}"), "warning"),
    ("python", OWN.format("t: Final = 'a'"), None),
    ("python", "@dataclass\n" + OWN.format("t: ClassVar[str] = 'a'"), None),
    ("python", "@dataclass\n" + OWN.format("t = 'a'"), None),
    ("python", OWN.format("t = 'a'").replace("A:", "A(Repository):"), None),
    ("python", OWN.format("t = 'a'\n  def g(self, row, k): setattr(row, k, 1)"), None),
    ("python", "@dataclass\n" + OWN.format("t: Final[str] = 'a'"), "warning"),
    ("python", OWN.format("t = 'a'").replace("A:", "A(BaseModel):"), "warning"),
    ("python", OWN.format("t = 'a'\n  def g(self, **k): self.__dict__.update(k)"), "warning"),
    ("python", OWN.format("t = 'a'\n  def g(self, k, x): setattr(self, k, x)"), "warning"),
    ("python", OWN.format("t = 'a'\n  def g(self, x): self.t, self.u = x"), "warning"),
    ("typescript", JS_OWN.format("constructor() { this.t = 'a' }"), None),
    ("typescript", JS_OWN.format("g(o) { this.t = 'a'; Object.assign(this, o) }"), "warning"),
    ("typescript", JS_OWN.format("constructor(public t) {} g() { this.t = 'a' }"), "warning"),
    ("javascript", f"const by = {{a: 'b'}}; Object.assign(by, x); t = by.a; {JS_COUNT}", "warning"),
    ("python", f"def f(t=None):\n  if t is None: t = 'a'\n  {COUNT}", "warning"),
    ("javascript", f"({{t}}) => {{ if (!t) t = 'a'; {JS_COUNT} }}", "warning"),
    ("javascript", f"(t) => {{ t ??= 'a'; {JS_COUNT} }}", "warning"),
    ("javascript", f"const t = 'a'; t => {JS_COUNT}", "warning"),
    ("go", f'package p\nfunc f(t string) {{\nif t == "" {{ t = "a" }}\n{GO_COUNT}\n}}', "warning"),
    ("python", f"def f(t):\n  if t not in ALL: t = 'a'\n  {COUNT}", None),
    ("python", f"def f(t):\n  if not t: t = 'a'\n  else: t = 'b'\n  {COUNT}", None),
    ("python", "def f(q=None):\n  if not q: q = 'SELECT a FROM t'\n  db.execute(q)", None),
    ("python", f"def f(x: Kind = Kind.NEW):\n  t = Kind.OLD.value\n  {COUNT}", None),
    ("python", f"BY = {{'a': 'b'}}\ndef f(x, by=BY):\n  t = BY[x]\n  {COUNT}", None),
    ("python", PAIRS.format("ALTER TABLE t ADD COLUMN {a} {b}"), None),
    ("python", PAIRS.format("DELETE FROM {a} WHERE {b} = ?"), None),
    ("python", PAIRS.format("SELECT id, {a} FROM t ORDER BY {a} DESC, {b}"), None),
    ("python", PAIRS.format("INSERT INTO t ({a}, {b}) VALUES (?, ?)"), None),
    ("python", PAIRS.format("INSERT INTO t (a, b) VALUES (1, {b})"), "warning"),
    ("python", PAIRS.format("SELECT a FROM t ORDER BY {a} LIMIT {b}"), "warning"),
    ("python", f"for t in ('a', 'b'): {COUNT}", None),
    ("python", f"ALL = ['a']\ndef f():\n  for t in sorted(ALL): {COUNT}", None),
    ("python", f"from m import PAIRS\nfor t, c in PAIRS.items(): {COUNT}", None),
    ("python", f"[{COUNT} for t in ['a']]", None),
    ("python", f"BY = {{'a': 'b'}}\ndef f(x):\n  t = BY[x]\n  {COUNT}", None),
    ("python", f"t = Kind.OLD.value\n{COUNT}", None),
    ("python", f"t = Order.__table__.name\n{COUNT}", None),
    ("python", OWN.format("t = 'a'"), None),
    ("python", OWN.format("def __init__(self): self.t = 'a'"), None),
    ("go", GO % f'for _, t := range []string{{"a", "b"}} {{ {GO_COUNT} }}', None),
    ("go", GO % 'db.Query("SELECT a FROM " + ordersTable)', None),
    ("typescript", f"const all = ['a'] as const; for (const t of all) {JS_COUNT}", None),
    ("javascript", f"const by = {{a: 'b'}}; const t = by.a; {JS_COUNT}", None),
    ("python", "BY = {'a': 'b'}\ndb.execute(f'SELECT a FROM t ORDER BY {BY[x]}')", None),
    ("python", f"for t in x: {COUNT}", "warning"),
    ("python", f"def f(x):\n  if not x: x = ['a']\n  for t in x: {COUNT}", "warning"),
    ("python", "from m import CACHE\ndb.execute(f'DELETE FROM t WHERE a = {CACHE[x]}')", "warning"),
    ("python", f"for t in ['a', x]: {COUNT}", "warning"),
    ("python", f"ALL = ['a']\nALL.append(x)\nfor t in ALL: {COUNT}", "warning"),
    ("python", f"ALL = load()\nfor t in ALL: {COUNT}", "warning"),
    ("python", f"BY = {{'a': 'b'}}\nt = BY.get(x, x)\n{COUNT}", "warning"),
    ("python", f"t = request.GET['t']\n{COUNT}", "warning"),
    ("python", OWN.format("t: str = 'a'"), "warning"),
    ("python", OWN.format("t = None"), "warning"),
    ("python", OWN.format("t = 'a'\n  def use(self, x): self.t = x"), "warning"),
    ("go", GO % f"t, _ := read()\n{GO_COUNT}", "warning"),
    ("go", GO % f's := T{{a: "b"}}\nread(&s)\nt := s.a\n{GO_COUNT}', "warning"),
    ("python", "db.execute(f'UPDATE {self.table} SET {column} = %s', x)", "note"),
    ("python", "db.execute('DROP TABLE %s' % table_name)", "note"),
    ("go", GO % 'db.Query(fmt.Sprintf("SELECT a FROM %s WHERE b = ?", s.tableName), x)', "note"),
    ("python", "db.execute(f'DELETE FROM {table} WHERE a = {x}')", "warning"),
    ("python", "db.execute(f'SELECT a FROM t WHERE b = {table}')", "warning"),
    ("python", "db.execute('SELECT a FROM t WHERE b = {}'.format(table))", "warning"),
    ("python", "db.execute(f'SELECT a FROM t ORDER BY {column}')", "warning"),
    ("python", "table = input()\ndb.execute(f'DROP TABLE {table}')", "warning"),
    ("python", "@app.get('/')\ndef f(table): db.execute(f'DROP TABLE {table}')", "warning"),
    (
        "javascript",
        "(req) => { const {table} = req.body; db.run(`DROP TABLE ${table}`) }",
        "warning",
    ),
]


@pytest.mark.parametrize(("language", "code", "severity"), QUERIES)
def test_names_in_a_query(language, code, severity):
    found = [one.risk for one in search(code + "\n", language, in_test=False)]
    assert [(risk.rule, risk.severity) for risk in found] == [("risky.sql", severity)] * bool(
        severity
    )


@pytest.mark.parametrize(
    ("code", "rule"),
    [
        ("import os\nfrom cli import ARGS\nos.system('rm ' + ARGS.path)", "risky.shell"),
        ("rules = {'a': '1'}\nload_into(rules)\neval(rules['a'])", "risky.eval"),
    ],
)
def test_what_only_looks_constant_is_not_trusted_to_be_run(code, rule):
    assert [one.risk.rule for one in search(code + "\n", "python", in_test=False)] == [rule]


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
