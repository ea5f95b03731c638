"""What the tests share. The command `abp`, which must be on the PATH, gives expected values."""

import base64
import json
import os
import subprocess
import sys
from pathlib import Path

import abp

ROOT = Path(__file__).parents[3]
EXAMPLES = ROOT / "examples"
BLUEPRINT = EXAMPLES / "blueprint.json"
DEPLOYMENT = EXAMPLES / "deployment.json"
HOST = EXAMPLES / "host.json"
KEY = EXAMPLES / "publisher.jwk"
POLICY = EXAMPLES / "policy.json"
TOOLS = EXAMPLES / "tools.json"

DATA = BLUEPRINT.read_bytes()
ID = "com.example/refund-desk"
DIGEST = json.loads(DATA)["content_digest"]
TAMPERED = DATA.replace(b'"max_depth":3', b'"max_depth":9')
REFUND = {"order": "A-1", "cents": 900}

# RFC 8032 section 7.1, TEST 1, as PKCS#8.
PRIVATE_KEY = bytes.fromhex(
    "302e020100300506032b657004220420"
    "9d61b19deffd5a60ba844af492ec2cc44449c5697b326919703bac031cae7f60"
)
PUBLIC_KEY = bytes.fromhex("d75a980182b10ab7d54bfed3c964073a0ee172f3daa62325af021a68f707511a")


def load(path):
    return json.loads(path.read_bytes())


def base64url(data):
    return base64.urlsafe_b64encode(data).decode().rstrip("=")


def draft(**members):
    return {**load(EXAMPLES / "blueprint.draft.json"), **members}


def release(number, most_cents=50000):
    """An unsigned release of the example."""
    edited = draft(release_number=number)
    schema = edited["capability_requirements"][1]["argument_schema"]
    schema["properties"]["cents"]["maximum"] = most_cents
    return abp.seal(edited)


def trust(**key_members):
    return {"producers": {"com.example": {"keys": [{**load(KEY), **key_members}]}}}


def lock(number):
    entry = {"release_number": number, "content_digest": DIGEST}
    return {"lock_version": 1, "releases": {ID: [entry]}}


def run(program, *arguments, stdin=b""):
    """The output of a program that gives a verdict. No sanitizer is preloaded into it."""
    environment = {name: value for name, value in os.environ.items() if name != "LD_PRELOAD"}
    done = subprocess.run(
        [program, *map(str, arguments)], input=stdin, capture_output=True, env=environment
    )
    assert done.returncode in (0, 1) and (done.stdout or not done.returncode), done.stderr
    return done.stdout


def command(*arguments, stdin=b""):
    return run("abp", *arguments, stdin=stdin)


def in_new_interpreter(code):
    """The output of a program that starts with this module's names, and must end well."""
    done = subprocess.run(
        [sys.executable, "-c", f"from support import *\n{code}"],
        cwd=Path(__file__).parent, capture_output=True, text=True, timeout=300,
    )
    assert (done.returncode, done.stderr) == (0, "")
    return done.stdout
