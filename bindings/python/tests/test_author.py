import base64
import json
import traceback
from datetime import datetime, timedelta, timezone

import abp
import pytest
from support import (
    DATA, DEPLOYMENT, DIGEST, EXAMPLES, KEY, PRIVATE_KEY, PUBLIC_KEY, TAMPERED, base64url, command,
    draft, release, run,
)

DRAFT = EXAMPLES / "blueprint.draft.json"
NOON = datetime(2026, 1, 31, 14, tzinfo=timezone(timedelta(hours=2)))


@pytest.fixture
def key(tmp_path):
    path = tmp_path / "next.key"
    path.write_bytes(run("openssl", "pkey", "-inform", "DER", stdin=PRIVATE_KEY))
    return path


@pytest.mark.parametrize("source", [DRAFT, str(DRAFT), DRAFT.read_bytes(), draft()], ids=type)
def test_a_draft_seals_to_the_published_digest(source):
    assert json.loads(abp.seal(source))["content_digest"] == DIGEST
    assert abp.seal(source) == command("seal", DRAFT)


def test_all_faults_of_a_draft_are_raised():
    with pytest.raises(abp.Invalid) as caught:
        abp.seal(draft(triggers="manual", classification_ceiling="top"))
    assert {f.pointer for f in caught.value.reasons} == {"/triggers", "/classification_ceiling"}


def with_schema(schema):
    edited = draft()
    edited["capability_requirements"][0]["argument_schema"] = schema
    return edited


def test_a_loosened_schema_gets_a_notice():
    loose = with_schema({"type": "string", "pattern": "^A-"})
    with pytest.raises(abp.Invalid):
        abp.seal(loose)
    with pytest.warns(abp.Notice) as notices:
        assert abp.seal(loose, fit=True) == abp.seal(with_schema({"type": "string"}))
    assert [(n.message.finding.rule, n.filename) for n in notices] == [("loosened", __file__)]


def test_annotations_can_be_stripped():
    with pytest.warns(abp.Notice, match="title"):
        sealed = abp.seal(with_schema({"title": "An order"}), strip_annotations=True)
    assert sealed == abp.seal(with_schema({}))


def test_a_dropped_signature_gets_a_notice():
    with pytest.warns(abp.Notice, match="publisher"):
        assert "signatures" not in json.loads(abp.seal(TAMPERED))


@pytest.mark.filterwarnings("ignore::abp.Notice")
def test_a_draft_follows_a_release_or_binds_one():
    previous = abp.Verifier().verify(release(7))
    assert json.loads(abp.seal(DRAFT, previous=previous))["release_number"] == 8
    site = EXAMPLES / "deployment.draft.json"
    assert abp.seal(site, kind="deployment") == DEPLOYMENT.read_bytes()
    bound = json.loads(abp.seal(site, blueprint=previous))["blueprint_release"]
    assert bound["content_digest"] == previous.digest
    for options, error in (
        ({"previous": DATA}, TypeError),
        ({"kind": "deployment", "fit": True}, ValueError),
        ({"blueprint": previous, "strip_annotations": True}, ValueError),
        ({"blueprint": previous, "kind": "site"}, ValueError),
        ({"blueprint": previous, "kind": "blueprint"}, abp.Undecided),
        ({"fit": "no"}, TypeError),
        ({"kind": "deployment", "previous": previous}, abp.Undecided),
    ):
        with pytest.raises(error):
            abp.seal(site, **options)


@pytest.mark.parametrize("kind", ["blueprint", "deployment"])
def test_a_signature_is_that_of_the_command(key, kind):
    data = (EXAMPLES / f"{kind}.json").read_bytes()
    flags = "--key", key, "--created-at", "2026-01-31T12:00:00Z", "--kind", kind
    expected = command("sign", "-", *flags, stdin=data)
    assert abp.sign(data, key, created_at=NOON, kind=kind) == expected
    assert abp.sign(data, PRIVATE_KEY, key_id="next", created_at=NOON, kind=kind) == expected


def test_the_public_key_verifies_the_signature(key):
    jwk = abp.public_key(key)
    assert (json.loads(jwk)["kid"], json.loads(jwk)["x"]) == ("next", base64url(PUBLIC_KEY))
    signatures = abp.Verifier(keys=[KEY, jwk]).verify(abp.sign(DATA, key)).signatures
    assert abp.Signature("next", PUBLIC_KEY) in signatures and len(signatures) == 2


def test_an_encrypted_key_needs_its_passphrase(key):
    locked = run("openssl", "pkey", "-in", key, "-aes256", "-passout", "pass:sesame")
    signed = abp.sign(DATA, locked, key_id="next", passphrase=b"sesame", created_at=NOON)
    assert signed == abp.sign(DATA, key, created_at=NOON)
    for passphrase in (None, b"", b"sesame\0!"):
        with pytest.raises(abp.Undecided):
            abp.sign(DATA, locked, key_id="next", passphrase=passphrase)


def test_a_signer_keeps_its_key_elsewhere(key, tmp_path):
    def signer(message):
        path = tmp_path / "message"
        path.write_bytes(message)
        return run("openssl", "pkeyutl", "-sign", "-rawin", "-inkey", key, "-in", path)

    public = abp.public_key(key)
    signed = abp.sign(DATA, public, signer=signer, created_at=NOON)
    assert signed == abp.sign(DATA, key, created_at=NOON)
    assert signed == abp.sign(
        DATA, public, signer=lambda m: base64.b64encode(signer(m)).decode(), created_at=NOON
    )
    with pytest.raises(abp.Invalid):
        abp.sign(DATA, public, signer=lambda message: signer(message + b"!"))


@pytest.mark.parametrize("data, options, error", [
    (TAMPERED, {"key_id": "next"}, abp.Invalid),
    (DATA, {"key_id": "next\0x"}, abp.Undecided),
    (DATA, {}, TypeError),
])
def test_what_cannot_be_signed_is_refused(data, options, error):
    with pytest.raises(error):
        abp.sign(data, PRIVATE_KEY, **options)


def test_no_error_shows_a_private_key(key):
    pem = key.read_text()
    for misuse in (
        lambda: abp.sign(DATA, pem, key_id="next"),
        lambda: abp.sign(pem.encode(), key),
        lambda: abp.public_key(pem),
        lambda: abp.seal(pem),
        lambda: abp.Verifier(keys=pem),
        lambda: abp.Verifier(keys=pem.splitlines()[1]),
        lambda: abp.Verifier(keys=key),
    ):
        with pytest.raises((TypeError, OSError, abp.Error)) as caught:
            misuse()
        told = repr(caught.value) + "".join(traceback.format_exception(caught.value))
        assert pem.splitlines()[1][-20:] not in told
