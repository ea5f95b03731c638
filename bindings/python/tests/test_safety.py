"""No use of the package may crash or leak. These tell most under AddressSanitizer."""

import array
import contextlib
import ctypes
import gc
import itertools
import pickle
import sys
import warnings

import abp
import pytest
from support import (
    DATA, DEPLOYMENT, DIGEST, HOST, ID, KEY, POLICY, PRIVATE_KEY, REFUND, TAMPERED, TOOLS, draft,
    in_new_interpreter, lock, release, trust,
)

VERIFIER = abp.Verifier(keys=[KEY, abp.public_key(PRIVATE_KEY, key_id="site")], engine="sodium")
BLUEPRINT = VERIFIER.verify(DATA)
UNSIGNED = release(2)
DRAFT = draft()
SITE = abp.sign(DEPLOYMENT, PRIVATE_KEY, key_id="site", kind="deployment")


class LongerThanItIs(bytes):
    def __len__(self):
        return 1 << 20


def released():
    view = memoryview(DATA)
    view.release()
    return view


HOLLOW = abp.Blueprint.__new__(abp.Blueprint)
ODD = [
    None, True, -1, 2**70, 1.5, "", "\0", "\udc80", b"", b"\xff" * 70, LongerThanItIs(b"{"),
    [], [[]], {}, {1: 2}, object(), released(), memoryview(DATA)[::2],
    memoryview(array.array("i", [1])), abp.Named(1, 2), VERIFIER, BLUEPRINT,
    VERIFIER.open_former(DATA), HOLLOW,
]

# Each call with arguments under which it works.
CALLS = [
    (abp.Verifier, {"keys": KEY, "trust": trust(), "policy": POLICY, "host": HOST, "limits": {},
                    "lock": lock(1), "allow_unsigned": False, "engine": "sodium", "now": None}),
    (VERIFIER.verify, {"data": DATA, "digest": DIGEST, "encoding": "json"}),
    (VERIFIER.open_former, {"data": DATA}),
    (VERIFIER.reconcile, {"blueprint": DATA, "deployment": DEPLOYMENT, "host": HOST}),
    (VERIFIER.verify_deployment, {"data": SITE, "encoding": "json"}),
    (BLUEPRINT.get, {"pointer": ""}),
    (BLUEPRINT.show, {"format": "html"}),
    (BLUEPRINT.card, {"format": "text"}),
    (BLUEPRINT.check_card, {"card": BLUEPRINT.card()}),
    (BLUEPRINT.check_call, {"operation": "payments.refund", "arguments": REFUND}),
    (BLUEPRINT.check_output, {"port": "outcome", "value": {"status": "refunded"}}),
    (abp.diff, {"old": BLUEPRINT, "new": BLUEPRINT, "accept": DIGEST, "fail_on": "review"}),
    (abp.seal, {"draft": DRAFT, "fit": True, "previous": BLUEPRINT, "blueprint": None, "kind": None,
                "strip_annotations": True, "host": {}}),
    (abp.sign, {"data": DATA, "key": PRIVATE_KEY, "key_id": "k", "passphrase": None,
                "signer": None, "created_at": None, "kind": "blueprint"}),
    (abp.public_key, {"key": PRIVATE_KEY, "key_id": "k", "passphrase": None}),
]
each_call = pytest.mark.parametrize("call, arguments", CALLS, ids=[c.__name__ for c, _ in CALLS])


@each_call
@pytest.mark.filterwarnings("ignore::abp.Notice")
def test_odd_arguments_raise_or_work(call, arguments):
    call(**arguments)
    for name, odd in itertools.product(arguments, ODD):
        try:
            call(**{**arguments, name: odd})
        except abp.Error as error:
            assert error.message in str(error)
        except (TypeError, ValueError, KeyError, OSError):
            pass
        except AttributeError:
            assert odd is HOLLOW
    assert VERIFIER.verify(DATA).id == BLUEPRINT.id == ID


def test_results_cannot_be_made_by_hand():
    for made, odd in itertools.product((abp.Blueprint, abp.Former, BLUEPRINT.__init__), ODD):
        with pytest.raises((TypeError, AttributeError)):
            made(odd, odd)
    assert BLUEPRINT.data == DATA


def test_the_length_of_bytes_is_not_taken_on_trust():
    assert VERIFIER.verify(LongerThanItIs(DATA)).id == ID


def test_results_outlive_what_made_them():
    data, verifier = bytearray(DATA), abp.Verifier(keys=KEY)
    blueprint = verifier.verify(data)
    found = abp.diff(verifier.open_former(data), blueprint)
    data.clear()
    del verifier
    gc.collect()
    assert blueprint.signatures[0].key and blueprint.data == DATA and ID in found.show()


def test_a_check_may_start_within_another():
    class Meddling(dict):
        def items(self):
            with pytest.raises(abp.Unmet):
                BLUEPRINT.check_call("payments.refund", {})
            return super().items()

    assert BLUEPRINT.check_call("payments.refund", Meddling(REFUND)).approval == "human_required"


def test_a_finalizer_finds_nothing_that_is_freed():
    told = []

    class Host:
        def __del__(self):
            for use in (lambda: self.blueprint.show(), lambda: self.verifier.verify(DATA).show()):
                try:
                    told.append(ID in use())
                except AttributeError:
                    told.append(True)

    verifier = abp.Verifier()
    blueprint = verifier.verify(DATA)
    host = Host()
    host.verifier, host.blueprint, host.cycle = verifier, blueprint, host
    del host, verifier, blueprint
    gc.collect()
    assert told == [True, True]


def test_the_interpreter_may_exit_while_threads_verify():
    assert in_new_interpreter("""
import threading
verifier, started = abp.Verifier(keys=KEY), threading.Semaphore(0)
def work():
    while True:
        verifier.verify(DATA).check_call("payments.refund", REFUND)
        started.release()
for _ in range(4):
    threading.Thread(target=work, daemon=True).start()
for _ in range(100):
    started.acquire()
print("done")""") == "done\n"


def test_a_signal_handler_may_verify_and_interrupt():
    assert in_new_interpreter("""
import signal
verifier, handled = abp.Verifier(), []
def handle(*_):
    handled.append(verifier.verify(DATA).digest)
    signal.setitimer(signal.ITIMER_REAL, 0.0003 * (len(handled) < 300))
other = release(2)
signal.signal(signal.SIGALRM, handle)
handle()
while len(handled) < 300:
    assert verifier.verify(other).release == 2
print(set(handled))""") == f"{{'{DIGEST}'}}\n"


# ---- Leaks ----

LAPS = 40

# The interpreter keeps the last few thousand names that were looked up on types.
clear_caches = getattr(sys, "_clear_internal_caches", None) or sys._clear_type_cache


def growth(use):
    """The fewest bytes that a lap of `use` adds to the heap, over some rounds."""
    allocated = getattr(ctypes.CDLL(None), "__sanitizer_get_current_allocated_bytes", None)
    if not allocated:
        pytest.skip("only AddressSanitizer counts the heap")
    allocated.restype = ctypes.c_size_t
    sizes = []
    for _ in range(4):
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")
            for _ in range(LAPS):
                use()
        gc.collect()
        clear_caches()
        sizes.append(allocated())
    return min(after - before for before, after in itertools.pairwise(sizes)) / LAPS


def test_a_leak_would_be_seen():
    assert growth(lambda: abp._native.lib.abp_result_new(abp._native.NULL)) > 100


@each_call
def test_a_call_leaks_nothing(call, arguments):
    assert growth(lambda: call(**arguments)) < 8


NUMBERS = itertools.count()
FAILURES = {
    "invalid": lambda: VERIFIER.verify(TAMPERED),
    "unmet": lambda: VERIFIER.verify(UNSIGNED),
    "setting": lambda: abp.Verifier(keys=KEY, policy=b"{"),
    "name": lambda: BLUEPRINT.check_call(f"tool{next(NUMBERS)}", {}),
    "value": lambda: BLUEPRINT.check_call("payments.refund", {"cents": {1}}),
    "draft": lambda: abp.seal({**DRAFT, "triggers": 1}),
    "key": lambda: abp.sign(DATA, KEY),
    "signer": lambda: abp.sign(DATA, KEY, signer=lambda message: None),
    "tools": lambda: VERIFIER.reconcile(DATA, DEPLOYMENT, host=HOST, tools=TOOLS),
}


@pytest.mark.parametrize("name", FAILURES)
def test_a_failure_leaks_nothing(name):
    def fail():
        with contextlib.suppress(abp.Error, TypeError):
            FAILURES[name]()
            pytest.fail("it passed")

    assert growth(fail) < 8


def test_evidence_and_pickles_leak_nothing():
    def use():
        blueprint = pickle.loads(pickle.dumps(VERIFIER)).verify(DATA)
        return str(blueprint), blueprint.signatures, blueprint.not_verified, blueprint.warnings

    assert growth(use) < 8
