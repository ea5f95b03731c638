"""package.py BUILD_DIR: the Python package's calls, beside the same in C and python-jsonschema."""

import json
import statistics
import subprocess
import sys
import tempfile
import time
import timeit
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from importlib.metadata import version
from pathlib import Path

import abp
import jsonschema

EXAMPLES = Path(__file__).parents[2] / "examples"
ROUNDS = 11

Timer = Callable[[], float]  # gives the microseconds of one call

ITEM = {"sku": "A-1", "count": 2, "cents": 450}
ORDER = {
    "type": "object",
    "required": ["customer", "items"],
    "additionalProperties": False,
    "properties": {
        "customer": {"type": "string", "maxLength": 64},
        "items": {"type": "array", "maxItems": 50, "items": {
            "type": "object",
            "required": list(ITEM),
            "properties": {
                "sku": {"type": "string", "maxLength": 32},
                "count": {"type": "integer", "minimum": 1},
                "cents": {"type": "integer", "minimum": 0},
            },
        }},
    },
}
CALLS = [
    ("refund", "payments.refund", {"order": "A-1", "cents": 900}),
    ("search", "search", {"query": "invoice", "folder": "inbox", "limit": 10}),
    ("send", "send", {"to": ["ada@example.com"], "subject": "Hello", "body": "It has shipped."}),
    ("order of 10", "order", {"customer": "C-7", "items": [ITEM] * 10}),
]


def in_python(statement: str, **names: object) -> Timer:
    timer = timeit.Timer(statement, timer=time.thread_time, globals=names)
    laps = max(1, int(0.02 * 20 / timer.timeit(20)))
    return lambda: timer.timeit(laps) / laps * 1e6


def in_c(build: Path, *arguments: str | Path) -> Timer:
    return lambda: float(subprocess.check_output([build / "tests/abp_bench", "--call", *arguments]))


def in_turns(*timers: Timer) -> list[float]:
    rounds = [[timer() for timer in timers] for _ in range(ROUNDS)]
    return [statistics.median(times) for times in zip(*rounds)]


def blueprint_of_tools(build: Path) -> bytes:
    """The example's capabilities, those of its mail tools, and one that takes an order."""
    start: list[str | Path] = [build / "abp", "init", "--tools", EXAMPLES / "tools.json"]
    tools = json.loads(subprocess.check_output(start, stderr=subprocess.DEVNULL))
    draft = json.loads((EXAMPLES / "blueprint.draft.json").read_bytes())
    capabilities = draft["capability_requirements"]
    capabilities.append({**capabilities[0], "operation_family": "order", "argument_schema": ORDER})
    capabilities += tools["capability_requirements"]
    return abp.seal(draft)


def time_verifying(build: Path) -> None:
    path = EXAMPLES / "blueprint.json"
    c, python = in_turns(
        in_c(build, path),
        in_python("verifier.verify(data)", verifier=abp.Verifier(), data=path.read_bytes()),
    )
    print(f"{'verify':16}{c:8.2f}{python:8.2f}{python - c:8.2f}")


def time_values(path: Path) -> None:
    blueprint = abp.Verifier().verify(path)
    schemas = {
        capability["operation_family"]: capability["argument_schema"]
        for capability in blueprint.get("/capability_requirements")
    }
    for title, name, value in CALLS:
        peer = jsonschema.Draft202012Validator(schemas[name])
        python, prepared, whole = in_turns(
            in_python("b.check_call(name, value)", b=blueprint, name=name, value=value),
            in_python("peer.validate(value)", peer=peer, value=value),
            in_python("f(value, schema)", f=jsonschema.validate, value=value, schema=peer.schema),
        )
        print(
            f"{title:16}{python:10.2f}"
            f"{prepared:10.1f}{prepared / python:7.1f}x{whole:12.0f}{whole / python:6.0f}x"
        )


def time_text(build: Path, path: Path, title: str, name: str, value: object) -> None:
    """Python is given the same bytes as C. The call may be refused."""
    text = json.dumps(value, separators=(",", ":"))
    c, python = in_turns(
        in_c(build, path, name, text),
        in_python(
            "try: b.check_call(name, text)\nexcept Unmet: pass",
            b=abp.Verifier().verify(path), name=name, text=text.encode(), Unmet=abp.Unmet,
        ),
    )
    print(f"{title:16}{c:8.2f}{python:8.2f}{python - c:8.2f}")


def time_threads() -> None:
    verifier = abp.Verifier(keys=EXAMPLES / "publisher.jwk")
    data, count = (EXAMPLES / "blueprint.json").read_bytes(), 2000

    def verify(laps: int) -> None:
        for _ in range(laps):
            verifier.verify(data)

    def elapsed(threads: int) -> float:
        start = time.perf_counter()
        with ThreadPoolExecutor(threads) as pool:
            list(pool.map(verify, [count // threads] * threads))
        return time.perf_counter() - start

    one, two = in_turns(lambda: elapsed(1), lambda: elapsed(2))
    print(f"two threads verify the signed example {one / two:.2f} times as fast as one")


def main(build: Path) -> None:
    print(f"Python {sys.version.split()[0]}, jsonschema {version('jsonschema')}")
    with tempfile.TemporaryDirectory() as directory:
        path = Path(directory, "tools.json")
        path.write_bytes(blueprint_of_tools(build))
        print(f"{'microseconds':16}{'C':>8}{'Python':>8}{'over C':>8}")
        time_verifying(build)
        for call in [*CALLS, ("refused refund", "payments.refund", {"order": 1, "cents": 90000})]:
            time_text(build, path, *call)
        print(f"\n{'parsed values':16}{'check_call':>10}{'validator':>10}{'validate()':>20}")
        time_values(path)
    time_threads()


if __name__ == "__main__":
    main(Path(sys.argv[1]))
