"""Runs the code of docs/python.md, in order, as one program."""

import doctest
import importlib.util
import pickle
import re
import shutil
import sys
import types
from pathlib import Path

import abp
import pytest
from support import DATA, DIGEST, EXAMPLES, KEY, REFUND, ROOT, TAMPERED, command, release

PAGE = ROOT / "docs/python.md"
BLOCK = re.compile(r"^```(python|pycon)\n(.*?)^```", re.M | re.S)


@pytest.fixture
def page(tmp_path, monkeypatch):
    """The page as a module. Each `pycon` block must print what it shows."""
    shutil.copytree(EXAMPLES, tmp_path / "examples")
    monkeypatch.chdir(tmp_path)
    command("keygen", "-o", "release-2026")
    module = types.ModuleType("page")
    monkeypatch.setitem(sys.modules, "page", module)
    runner = doctest.DocTestRunner(verbose=False, optionflags=doctest.ELLIPSIS)
    for language, code in BLOCK.findall(PAGE.read_text(encoding="utf-8")):
        if language == "python":
            exec(code, vars(module))
        else:
            test = doctest.DocTestParser().get_doctest(code, {}, "page", str(PAGE), 0)
            test.globs = vars(module)
            assert runner.run(test, clear_globs=False).failed == 0
    assert runner.tries > 10
    return module


def test_the_host_runs_only_what_is_declared_and_granted(page):
    ran, grants = [], []
    tools = {"payments.refund": ran.append, "shell.run": ran.append}
    host = page.Host(abp.Verifier(keys=KEY).verify(DATA), tools, lambda *_: grants.pop())
    assert "no capability" in host.call("shell.run", "{}")["error"]
    assert "maximum" in host.call("payments.refund", '{"order": 1, "cents": 50001}')["error"]
    assert "error" in host.call("payments.refund", '{"order": 1, "cents": 50001, "cents": 1}')
    assert "error" in host.call("payments.refund", '{"order": "\ud800", "cents": 1}')
    grants.append(False)
    assert "approved" in host.call("payments.refund", '\ufeff{"order": 1, "cents": 900}')["error"]
    assert ran == []
    grants.append(True)
    with pytest.raises(abp.Unmet):  # the tool returns None, and must return an object
        host.call("payments.refund", '{"order": "A-1", "cents": 900}')
    assert ran == [REFUND]


class Files:
    """The two calls of Spark that the page makes. Functions and results travel as pickles."""

    def binaryFiles(self, directory):
        self.pairs = [(f"file:{path}", path.read_bytes()) for path in Path(directory).iterdir()]
        return self

    def mapPartitions(self, function):
        rows = list(pickle.loads(pickle.dumps(function))(iter(self.pairs)))
        return types.SimpleNamespace(collect=lambda: pickle.loads(pickle.dumps(rows)))


@pytest.fixture(params=["stand-in", "PySpark"])
def spark(request, page):
    if request.param == "stand-in":
        yield Files()
    elif not importlib.util.find_spec("pyspark"):
        pytest.skip("PySpark is not installed")
    else:
        import pyspark
        pyspark.cloudpickle.register_pickle_by_value(page)  # as it does for a script
        with pyspark.SparkContext("local[2]") as context:
            yield context


def test_a_registry_is_checked_by_partition(page, spark, tmp_path):
    registry = tmp_path / "registry"
    registry.mkdir()
    files = {"good": DATA, "tampered": TAMPERED, "saved": DATA + b"\r\n", "unsigned": release(2),
             "empty": b""}
    for name, data in files.items():
        (registry / name).write_bytes(data)
    rows = page.audit(spark, abp.Verifier(keys=KEY), str(registry)).collect()
    assert {Path(path).name: tuple(row) for path, *row in rows} == {
        "good": (DIGEST, []),
        "tampered": (None, ["digest_mismatch"]),
        "saved": (None, ["non_canonical_bytes"]),
        "unsigned": (None, ["unsigned"]),
        "empty": (None, ["invalid_syntax"]),
    }
