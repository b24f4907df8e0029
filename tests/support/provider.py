"""An OpenID Connect provider on loopback. It signs in whoever `person` describes, unasked."""

import base64
import hashlib
import json
import secrets
import threading
import time
from contextlib import contextmanager
from functools import cache
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import parse_qsl, quote, urlencode, urlsplit

import jwt
from cryptography.hazmat.primitives.asymmetric import rsa

CLIENT, SECRET = "byleave", "the-tests-client-secret-of-32-letters"


@cache
def key(name):
    return rsa.generate_private_key(65537, 2048)


class Provider(ThreadingHTTPServer):
    def __init__(self, **metadata):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.url, self.codes = f"http://127.0.0.1:{self.server_port}", {}
        self.variables = {
            "BYLEAVE_SSO_ISSUER": self.url,
            "BYLEAVE_SSO_CLIENT_ID": CLIENT,
            "BYLEAVE_SSO_CLIENT_SECRET": SECRET,
        }
        self.metadata = metadata
        self.reset()

    def reset(self):
        self.person, self.userinfo, self.signing = {}, {}, (key("own"), "RS256")
        self.method, self.secret, self.spends_codes = "client_secret_basic", SECRET, True

    def is_client(self, form, authorization):
        """By the one method that it was registered with, and by no second one."""
        pair = f"{CLIENT}:{quote(self.secret, safe='')}".encode()
        wanted = {
            "client_secret_basic": (f"Basic {base64.b64encode(pair).decode()}", None, None),
            "client_secret_post": (None, CLIENT, self.secret),
            "none": (None, CLIENT, None),
        }
        given = (authorization, form.get("client_id"), form.get("client_secret"))
        return given == wanted[self.method]

    def tokens(self, form, authorization):
        if not self.is_client(form, authorization):
            return 401, {"error": "invalid_client"}
        asked = (self.codes.pop if self.spends_codes else self.codes.get)(form["code"], {})
        proof = base64.urlsafe_b64encode(hashlib.sha256(form["code_verifier"].encode()).digest())
        given = (proof.decode().rstrip("="), "S256", form["redirect_uri"])
        names = ("code_challenge", "code_challenge_method", "redirect_uri")
        if given != tuple(map(asked.get, names)):
            return 400, {"error": "invalid_grant"}
        at = int(time.time())
        usual = {"iss": self.url, "aud": CLIENT, "iat": at, "exp": at + 60, "nonce": asked["nonce"]}
        claims = {name: value for name, value in (usual | self.person).items() if value is not None}
        signed = jwt.encode(claims, *self.signing, headers={"kid": "own"})
        return 200, {"id_token": signed, "access_token": "opaque", "token_type": "Bearer"}


class _Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        provider, asked = self.server, urlsplit(self.path)
        if asked.path == "/authorize":
            query, code = dict(parse_qsl(asked.query)), secrets.token_hex(8)
            provider.codes[code] = query
            reply = urlencode({"code": code, "state": query["state"]})
            self.answer(302, {}, location=f"{query['redirect_uri']}?{reply}")
        elif asked.path == "/keys":
            public = jwt.algorithms.RSAAlgorithm.to_jwk(key("own").public_key(), as_dict=True)
            self.answer(200, {"keys": [public | {"kid": "own"}]})
        elif asked.path == "/userinfo":
            self.answer(200, {"sub": provider.person["sub"]} | provider.userinfo)
        else:
            paths = {
                "issuer": "",
                "authorization_endpoint": "/authorize",
                "token_endpoint": "/token",
                "jwks_uri": "/keys",
                "userinfo_endpoint": "/userinfo",
            }
            urls = {name: provider.url + path for name, path in paths.items()}
            self.answer(200, urls | provider.metadata)

    def do_POST(self):
        form = dict(parse_qsl(self.rfile.read(int(self.headers["content-length"])).decode()))
        self.answer(*self.server.tokens(form, self.headers["authorization"]))

    def answer(self, status, body, **headers):
        self.send_response(status)
        for name, value in headers.items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(json.dumps(body).encode())

    def log_message(self, *_):
        pass


@contextmanager
def providing(**metadata):
    with Provider(**metadata) as provider:
        threading.Thread(target=provider.serve_forever, args=(0.01,), daemon=True).start()
        try:
            yield provider
        finally:
            provider.shutdown()
