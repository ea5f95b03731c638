"""Threads, processes and pickles."""

import copy
import multiprocessing
import pickle
import sys
import threading
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor

import abp
import pytest
from support import DATA, DIGEST, KEY, POLICY, TAMPERED, release, trust


def outcome(verifier, data):
    try:
        return verifier.verify(data).digest
    except abp.Error as error:
        return error.reasons[0].rule


@pytest.fixture
def switch_interval():
    usual = sys.getswitchinterval()
    yield sys.setswitchinterval
    sys.setswitchinterval(usual)


def test_threads_share_a_verifier_and_a_blueprint(switch_interval):
    verifier = abp.Verifier(trust=trust(), policy=POLICY, engine="sodium")
    blueprint = verifier.verify(DATA)
    cases = [(DATA, DIGEST), (TAMPERED, "digest_mismatch"), (release(2), "untrusted")]
    calls = [("orders.read", "none"), ("payments.refund", "human_required")]

    def work(number):
        data, expected = cases[number % 3]
        assert outcome(verifier, data) == expected
        name, approval = calls[number % 2]
        assert verifier.verify(DATA).check_call(name, {"order": 1, "cents": 1}).approval == approval
        with pytest.raises(abp.Unmet, match=f"extra{number}\\b"):
            blueprint.check_input("request", {"order": "", "reason": "", f"extra{number}": 0})

    switch_interval(1e-6)
    with ThreadPoolExecutor(8) as pool:
        assert len(list(pool.map(work, range(1500)))) == 1500


def test_verifying_releases_the_gil(switch_interval):
    verifier, gate, ran = abp.Verifier(keys=KEY), threading.Lock(), []
    gate.acquire()
    other = threading.Thread(target=lambda: ran.append(gate.acquire()))
    switch_interval(1000)  # so that nothing takes the GIL from this thread by force
    other.start()
    gate.release()
    for _ in range(100_000):
        if verifier.verify(DATA) and ran:
            break
    assert ran
    other.join()


@pytest.mark.parametrize("protocol", range(pickle.HIGHEST_PROTOCOL + 1))
def test_a_pickled_verifier_needs_no_file(tmp_path, protocol):
    path = tmp_path / "publisher.jwk"
    path.write_bytes(KEY.read_bytes())
    limits = {"bytes": 9999}
    verifier = abp.Verifier(keys=path, policy=POLICY, allow_unsigned=True, limits=limits)
    path.unlink()
    limits.clear()
    revived = pickle.loads(pickle.dumps(verifier, protocol))
    assert revived.verify(DATA).signatures[0].key
    assert outcome(revived, release(2, most_cents=50001)) == "policy"
    assert outcome(revived, b" " * 10000) == "ceiling:bytes"


def test_a_verifier_and_its_errors_cross_processes():
    verifier = abp.Verifier(keys=KEY)
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as pool:
        error = pool.submit(verifier.verify, TAMPERED).exception()
    with pytest.raises(abp.Invalid) as caught:
        verifier.verify(TAMPERED)
    assert type(error) is abp.Invalid and error.findings == caught.value.findings


def test_a_verdict_cannot_be_pickled():
    blueprint = abp.Verifier().verify(DATA)
    assert copy.copy(blueprint) is copy.deepcopy(blueprint) is blueprint
    for verdict in (blueprint, abp.diff(blueprint, blueprint)):
        with pytest.raises(TypeError, match="cannot be pickled"):
            pickle.dumps(verdict)
