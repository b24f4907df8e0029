"""The table of risky code. To add a case, add a row to `CALLS` or `SHAPES`."""

from typing import Any, NamedTuple

from byleave.core.finding import Severity
from byleave.review.risky import conditions as when


class Risk(NamedTuple):
    rule: str
    message: str
    """`{name}` is the call or the code that was found."""
    severity: Severity = "warning"
    in_tests: bool = False
    """Whether it counts in tests and examples too."""


EVAL = Risk(
    "risky.eval",
    "`{name}` runs a string that is not a constant as code, so whoever controls the string "
    "controls the program; parse the data, or look the action up in a table.",
)
SHELL = Risk(
    "risky.shell",
    "`{name}` hands a shell a command that is not a constant, so a value with `;` or `$()` in it "
    "runs commands of its own; pass the program and a list of arguments, with no shell.",
)
SQL = Risk(
    "risky.sql",
    "`{name}` gets SQL with values written into its text, which allows SQL injection; "
    "use placeholders and pass the values as parameters.",
)
SQL_NAME = Risk(
    "risky.sql",
    "`{name}` gets SQL with a name written into its text; if that name can come from outside, "
    "quote it as an identifier or check it against a list.",
    "note",
)
DESERIALIZE = Risk(
    "risky.deserialize",
    "`{name}` can run code that is hidden in the data it loads; "
    "use JSON or a safe loader unless only you can write that data.",
)
TLS = Risk(
    "risky.tls",
    "Certificate checks are turned off here, so anyone on the network can pose as the server; "
    "keep them on, and trust your own certificate authority if you need one.",
)
DEBUGGER = Risk(
    "risky.debugger", "`{name}` stops the program in a debugger; remove it.", in_tests=True
)


class Calls(NamedTuple):
    risk: Risk
    module: str
    """Empty for built-in functions, and `*` for methods and functions of any origin."""
    names: str
    condition: when.Condition = when.always
    word: str = ""
    """A file without this word is not searched."""


class Shape(NamedTuple):
    risk: Risk
    word: str
    """A file without this word is not searched."""
    rule: Any
    """An ast-grep rule."""
    fix: str | None = None


_HTTP = "get post put patch delete head options request stream send Client AsyncClient"
_UNVERIFIED = when.option("verify", "False", "True")
_GO_SQL = "Query QueryRow Exec Prepare Queryx QueryRowx MustExec Raw Get Select"

CALLS = {
    "python": (
        Calls(EVAL, "", "eval exec", when.not_constant),
        Calls(SHELL, "os", "system popen", when.not_constant),
        Calls(SHELL, "subprocess", "getoutput getstatusoutput", when.not_constant),
        Calls(SHELL, "subprocess", "run call check_call check_output Popen", when.through_shell),
        Calls(SHELL, "asyncio", "create_subprocess_shell", when.not_constant),
        Calls(SQL, "*", "execute executemany executescript exec_driver_sql", when.built_sql),
        Calls(SQL, "*", "text raw read_sql read_sql_query fetch fetchrow fetchval", when.built_sql),
        Calls(DESERIALIZE, "pickle", "load loads Unpickler", when.foreign_data),
        Calls(DESERIALIZE, "cPickle", "load loads", when.foreign_data),
        Calls(DESERIALIZE, "cloudpickle", "load loads", when.foreign_data),
        Calls(DESERIALIZE, "dill", "load loads", when.foreign_data),
        Calls(DESERIALIZE, "marshal", "load loads", when.foreign_data),
        Calls(DESERIALIZE, "jsonpickle", "decode"),
        Calls(DESERIALIZE, "yaml", "load load_all unsafe_load unsafe_load_all", when.unsafe_loader),
        Calls(DESERIALIZE, "numpy", "load", when.option("allow_pickle", "True")),
        Calls(DESERIALIZE, "torch", "load", when.option("weights_only", "False", "True")),
        Calls(TLS, "*", f"{_HTTP} client resource", _UNVERIFIED, "verify"),
        Calls(TLS, "*", "HTTPTransport AsyncHTTPTransport", _UNVERIFIED, "verify"),
        Calls(TLS, "*", "TCPConnector", when.option("ssl", "False", "True")),
        Calls(TLS, "ssl", "_create_unverified_context"),
        Calls(DEBUGGER, "", "breakpoint"),
        Calls(DEBUGGER, "pdb", "set_trace"),
        Calls(DEBUGGER, "ipdb", "set_trace"),
        Calls(DEBUGGER, "pudb", "set_trace"),
        Calls(DEBUGGER, "pytest", "set_trace"),
        Calls(DEBUGGER, "debugpy", "breakpoint"),
    ),
    "javascript": (
        Calls(EVAL, "", "eval", when.not_constant),
        Calls(EVAL, "", "Function", when.body_not_constant),
        Calls(EVAL, "", "setTimeout setInterval", when.code_in_string),
        Calls(EVAL, "vm", "runInContext runInNewContext runInThisContext", when.not_constant),
        Calls(SHELL, "child_process", "exec execSync", when.not_constant),
        Calls(SHELL, "child_process", "spawn spawnSync execFile execFileSync", when.through_shell),
        Calls(SHELL, "shelljs", "exec", when.not_constant),
        Calls(SQL, "*", "query execute exec raw prepare run all get unsafe", when.built_sql),
        Calls(SQL, "*", "$queryRawUnsafe $executeRawUnsafe", when.built_sql),
        Calls(DESERIALIZE, "node-serialize", "unserialize"),
        Calls(DESERIALIZE, "funcster", "deepDeserialize"),
    ),
    "go": (
        Calls(SHELL, "exec", "Command CommandContext", when.through_shell),
        Calls(SQL, "*", _GO_SQL, when.built_sql),
        Calls(SQL, "*", "QueryContext QueryRowContext ExecContext PrepareContext", when.built_sql),
        Calls(DEBUGGER, "runtime", "Breakpoint"),
    ),
}


def _set_to(value: str, name: str, *kinds: str) -> dict[str, Any]:
    """A value, where it is given to a name. Both are regular expressions."""
    setting = [{"any": [{"kind": kind} for kind in kinds]}, {"regex": rf"^[^=:]*\b{name}\W*[=:]"}]
    return {"regex": f"^(?:{value})$", "inside": {"all": setting}}


_PYTHON_SET = ("assignment", "keyword_argument")
_JS_SET = ("pair", "assignment_expression")

SHAPES = {
    "python": (
        Shape(
            TLS, "verify", _set_to("False", r"(?:session|client|s)\.verify", "assignment"), "True"
        ),
        Shape(TLS, "verify_", _set_to("False", "verify_(?:ssl|certs)", "keyword_argument"), "True"),
        Shape(
            TLS,
            "CERT_NONE",
            _set_to(r"(?:\w+\.)*\W?CERT_NONE\W?", "(?:verify_mode|cert_reqs)", *_PYTHON_SET),
        ),
        Shape(TLS, "check_hostname", _set_to("False", "check_hostname", "assignment"), "True"),
        Shape(
            TLS, "_unverified", _set_to(r"ssl\._create_unverified_context", r"\w+", "assignment")
        ),
        Shape(DEBUGGER, "set_trace", {"pattern": "__import__($_).set_trace()"}),
    ),
    "javascript": (
        Shape(TLS, "rejectUnauthorized", _set_to("false", "rejectUnauthorized", *_JS_SET), "true"),
        Shape(TLS, "strictSSL", _set_to("false", "strictSSL", *_JS_SET), "true"),
        Shape(TLS, "NODE_TLS", _set_to(r"\W?0\W?", "NODE_TLS_REJECT_UNAUTHORIZED", *_JS_SET)),
        Shape(DEBUGGER, "debugger", {"kind": "debugger_statement"}),
    ),
    "go": (
        Shape(
            TLS,
            "InsecureSkipVerify",
            _set_to("true", "InsecureSkipVerify", "keyed_element", "assignment_statement"),
            "false",
        ),
    ),
}
