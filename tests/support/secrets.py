"""Made-up secrets. They are built when a test runs, so that no file holds one."""

import random
import string
from textwrap import wrap

BASE62 = string.ascii_letters + string.digits
HEX = "0123456789abcdef"


def noise(length, alphabet=BASE62, seed=1):
    return "".join(random.Random(f"{seed}/{length}").choices(alphabet, k=length))


def github_token(seed=1):
    return "gh" + "p_" + noise(36, seed=seed)


def password(seed=1):
    return noise(7, seed=seed) + "!4q"


def key_body(seed=1):
    return wrap(noise(64 * 5 + 18, BASE62 + "+/", seed) + "==", 64)


def private_key(seed=1, kind="RSA PRIVATE KEY"):
    return "\n".join([f"-----BEGIN {kind}-----", *key_body(seed), f"-----END {kind}-----", ""])
