import base64
import io
import json
import pickle
from datetime import datetime, timezone

import abp
import pytest
from support import (
    BLUEPRINT, DATA, DEPLOYMENT, DIGEST, HOST, ID, KEY, POLICY, TAMPERED, base64url, command, draft,
    load, lock, release, trust,
)


def rules(verifier, data=DATA, **options):
    with pytest.raises(abp.Unmet) as caught:
        verifier.verify(data, **options)
    return [reason.rule for reason in caught.value.reasons]


@pytest.mark.parametrize("data", [DATA, bytearray(DATA), memoryview(DATA), BLUEPRINT], ids=type)
def test_a_valid_blueprint_gives_the_evidence_of_the_command(data):
    blueprint = abp.Verifier(keys=KEY).verify(data)
    report = json.loads(command("verify", BLUEPRINT, "--key", KEY, "--json"))
    assert (blueprint.id, blueprint.release, blueprint.digest) == (ID, 1, DIGEST)
    assert list(blueprint.not_verified) == report["not_verified"]
    assert [(s.key_id, base64url(s.key)) for s in blueprint.signatures] == [
        ("publisher", load(KEY)["x"])
    ]
    assert blueprint.data == DATA
    assert f"-: {blueprint}\n" == command("verify", "-", "--key", KEY, stdin=DATA).decode()


def test_without_keys_a_signature_is_not_checked():
    blueprint = abp.Verifier().verify(DATA)
    assert blueprint.signatures == (abp.Signature("publisher", None),)
    assert "signatures" in blueprint.not_verified


def test_near_misses_get_the_verdict_and_place_of_the_command(tmp_path):
    command("mutate", BLUEPRINT, "--count", 300, "--corpus", tmp_path)
    paths, verifier = sorted(tmp_path.iterdir()), abp.Verifier()
    reports = command("verify", "--json", "--from", "json", *paths).splitlines()
    assert len(reports) == len(paths) > 250
    for path, report in zip(paths, map(json.loads, reports)):
        try:
            assert verifier.verify(path).digest == report["content_digest"]
            assert report["verdict"] == "valid"
        except abp.Invalid as error:
            denial = report["denial"]
            assert error.code == denial["code"]
            assert {"line": error.line, "column": error.column} == denial["position"]
            assert denial["message"].startswith(error.message)


def test_a_denial_has_its_place_and_way_out(tmp_path):
    path = tmp_path / "saved\x1b.json"
    path.write_bytes(DATA + b"\n")
    with pytest.raises(abp.Invalid) as caught:
        abp.Verifier().verify(path)
    error = caught.value
    assert (error.code, error.line, error.column) == ("non_canonical_bytes", 1, len(DATA) + 1)
    assert (error.findings[0].input, error.findings[0].remedy) == (str(path), "canonicalize")
    assert error.help in str(error) and "saved\\x1b.json" in str(error)


@pytest.mark.parametrize("data", [DATA.decode(), str(BLUEPRINT), json.loads(DATA), None], ids=type)
def test_an_artifact_is_only_bytes_or_a_path(data):
    with pytest.raises(TypeError, match="must be bytes or a Path"):
        abp.Verifier().verify(data)


@pytest.mark.parametrize("data", [b"", DATA + b"\0", TAMPERED], ids=len)
def test_every_byte_reaches_the_library(data):
    with pytest.raises(abp.Invalid):
        abp.Verifier().verify(data)


@pytest.mark.parametrize("form", [
    lambda path: path, str, lambda path: path.read_bytes(), load, lambda path: [path],
    lambda path: iter([load(path)]), lambda path: b"\xef\xbb\xbf" + path.read_bytes(),
])
def test_a_setting_may_be_a_path_or_bytes_or_parsed(form):
    verifier = abp.Verifier(keys=form(KEY), policy=form(POLICY))
    assert verifier.verify(DATA).digest == DIGEST
    assert rules(verifier, release(2, most_cents=50001)) == ["unsigned", "policy"]


def test_every_reason_is_given():
    policy = {"rules": [{"name": "no-money", "capabilities": {"impact_class": ["money"]},
                         "deny": True}]}
    with pytest.raises(abp.Unmet) as caught:
        abp.Verifier(trust=trust(revoked=True), lock=lock(2), policy=[POLICY, policy]).verify(DATA)
    reasons = caught.value.reasons
    assert [reason.rule for reason in reasons] == ["key_revoked", "rollback", "policy"]
    assert reasons[2].name == "no-money"
    assert reasons[2].pointer.startswith("/capability_requirements/1")


@pytest.mark.parametrize("name", ["keys", "trust", "lock", "policy", "host"])
@pytest.mark.parametrize("nothing, error", [
    (None, TypeError), ([], ValueError), (iter(()), ValueError), (b"null", abp.Undecided),
    (b"", abp.Undecided), ("", FileNotFoundError), ([None], TypeError), (False, TypeError),
])
def test_an_empty_setting_never_passes_quietly(name, nothing, error):
    with pytest.raises(error):
        abp.Verifier(**{name: nothing})


@pytest.mark.parametrize("settings, error", [
    ({"allow_unsigned": "no"}, TypeError),
    ({"engine": "fast"}, ValueError),
    ({"limits": {"bytes\0": 9}}, abp.Undecided),
    ({"limits": {"depth": 65}}, abp.Undecided),
    ({"limits": {"depth": -1}}, abp.Undecided),
    ({"limits": {"depth": 2**64 + 5}}, abp.Undecided),
    ({"limits": {"depth": True}}, TypeError),
    ({"limits": 0}, TypeError),
    ({"keys": io.BytesIO(KEY.read_bytes())}, TypeError),
    ({"now": datetime(2030, 1, 1)}, ValueError),
    ({"now": 1893456000}, TypeError),
    ({"trust": json.dumps(trust())}, FileNotFoundError),
    ({"trust": {"revoked": {"digests": [DIGEST]}}}, abp.Undecided),
    ({"host": [HOST, HOST]}, abp.Undecided),
    *(({name: {}}, abp.Undecided) for name in ("keys", "trust", "lock", "policy")),
])
def test_a_setting_that_cannot_apply_is_refused(settings, error):
    with pytest.raises(error):
        abp.Verifier(**settings)


@pytest.mark.parametrize("name, text", [
    ("keys", KEY.read_bytes()), ("trust", json.dumps(trust()).encode()),
    ("policy", POLICY.read_bytes()), ("host", HOST.read_bytes()),
    ("lock", json.dumps(lock(1)).encode()),
], ids=len)
def test_a_setting_past_the_limit_is_refused_not_cut(tmp_path, name, text):
    path = tmp_path / "long"
    abp.Verifier(**{name: text + b" "})
    path.write_bytes(text + b" " * 5_000_000 + b"more")
    with pytest.raises(abp.Undecided):
        abp.Verifier(**{name: path})


def test_a_fault_in_a_setting_names_its_file(tmp_path):
    path = tmp_path / "second.json"
    path.write_text('{\n  "rulez": []}')
    with pytest.raises(abp.Undecided, match=r"second\.json:2:.*did you mean rules"):
        abp.Verifier(policy=[POLICY, path])
    with pytest.raises(abp.Undecided) as caught:
        abp.Verifier(policy=[POLICY, {"rulez": []}])
    assert (caught.value.reasons[0].input, caught.value.line) == ("policy[1]", None)
    path.write_text(json.dumps({"producers": {"org.b": {"threshold": 2, "keys": [load(KEY)]}}}))
    with pytest.raises(abp.Undecided, match=r"second\.json.*threshold"):
        abp.Verifier(trust=[trust(), path, trust()])


def test_a_key_without_an_id_takes_its_name(tmp_path):
    bare = base64.urlsafe_b64decode(load(KEY)["x"] + "=").hex().encode()
    path = tmp_path / "publisher.pub"
    path.write_bytes(bare)
    for key in (path, abp.Named("publisher", bare)):
        assert abp.Verifier(keys=key).verify(DATA).signatures[0].key.hex().encode() == bare
    with pytest.raises(abp.Invalid):
        abp.Verifier(keys=abp.Named("another", KEY)).verify(DATA)


def test_the_other_settings_apply():
    assert abp.Verifier(keys=KEY, allow_unsigned=True).verify(release(2)).signatures == ()
    assert abp.Verifier(keys=KEY, engine="sodium").verify(DATA).signatures[0].key
    assert rules(abp.Verifier(host=HOST), release(2)) == ["unsigned"]
    with pytest.raises(abp.Invalid, match="ceiling:bytes"):
        abp.Verifier(limits={"bytes": 100}).verify(DATA)


def test_the_options_of_one_call_do_not_last():
    verifier, cbor = abp.Verifier(), command("convert", BLUEPRINT, "--to", "cbor")
    assert verifier.verify(cbor, encoding="cbor", digest=DIGEST).data == DATA
    assert rules(verifier, release(2), digest=DIGEST) == ["pin"]
    assert verifier.verify(release(2)).release == 2
    with pytest.raises(TypeError):
        verifier.verify(DATA, digest=None)
    with pytest.raises(abp.Undecided):
        verifier.verify(DATA, digest=DIGEST + "\0")


def test_each_verification_reads_the_clock(monkeypatch):
    monkeypatch.setattr("time.time", lambda: 1999999999.5)
    verifier = abp.Verifier(trust=trust(exp=2000000000))
    fixed = abp.Verifier(trust=trust(exp=2000000000), now=datetime(2030, 1, 1, tzinfo=timezone.utc))
    assert verifier.verify(DATA).id == ID
    monkeypatch.setattr("time.time", lambda: 2000000001.0)
    assert rules(verifier) == rules(verifier, digest=DIGEST) == ["key_expired"]
    assert pickle.loads(pickle.dumps(fixed)).verify(DATA).id == ID


def test_a_deployment_is_verified_as_such():
    deployment = abp.Verifier().verify_deployment(DEPLOYMENT)
    assert (deployment.id, deployment.digest) == (ID, load(DEPLOYMENT)["deployment_digest"])
    with pytest.raises(abp.Invalid):
        abp.Verifier().verify(DEPLOYMENT)


def test_warnings_stay_with_the_blueprint():
    data = abp.seal(draft(extensions={"critical": {}, "optional": {"org.other/notes": {}}}))
    expected = command("verify", "-", "--format", "github", stdin=data).decode()
    warnings = abp.Verifier().verify(data).warnings
    assert warnings and all(warning.message in expected for warning in warnings)
