import json
import pickle

import abp
import pytest
from support import BLUEPRINT, DATA, DEPLOYMENT, DIGEST, HOST, ID, TOOLS, command, load, trust


def test_an_import_has_the_evidence_of_the_command():
    found = abp.Verifier(host=HOST).reconcile(DATA, DEPLOYMENT)
    flags = "reconcile", BLUEPRINT, DEPLOYMENT, "--host", HOST
    assert found.evidence == json.loads(command(*flags, "--json"))["evidence"]
    assert f"{found}\n" == command(*flags).decode()
    assert (found.id, found.release, found.digest, found.state) == (ID, 1, DIGEST, "active")
    assert found.bounds["max_tokens"] == 30000
    assert pickle.loads(pickle.dumps(found)) == found
    assert abp.Verifier().reconcile(DATA, DEPLOYMENT, host=load(HOST)) == found


def test_an_import_needs_a_host_file():
    with pytest.raises(TypeError, match="host"):
        abp.Verifier().reconcile(DATA, DEPLOYMENT)


def test_a_fault_names_its_input():
    verifier = abp.Verifier(host=HOST)
    for inputs, name in (((DATA, b"{}"), "deployment"), ((TOOLS, DEPLOYMENT), str(TOOLS))):
        with pytest.raises(abp.Invalid) as caught:
            verifier.reconcile(*inputs)
        assert caught.value.reasons[0].input == name


def test_the_demands_and_the_clock_apply(monkeypatch):
    host = load(HOST)
    del host["observations"]["now"]
    verifier = abp.Verifier(host=host)
    monkeypatch.setattr("time.time", lambda: 1793707200.0)  # 2026-11-03T12:00:00Z
    assert verifier.reconcile(DATA, DEPLOYMENT).id == ID
    with pytest.raises(abp.Unmet, match="withdrawn"):
        withdrawn = {**trust(), "revoked": {"digests": [DIGEST]}}
        abp.Verifier(host=host, trust=withdrawn).reconcile(DATA, DEPLOYMENT)
    monkeypatch.setattr("time.time", lambda: 1793707200.0 + 86400)
    with pytest.raises(abp.Invalid, match="binding_attestation_stale"):
        verifier.reconcile(DATA, DEPLOYMENT)


def deployed(tmp_path, lists):
    """A verifier, a blueprint and a deployment that binds these tools."""
    blueprint = tmp_path / "blueprint.json"
    blueprint.write_bytes(abp.seal(command("init", "--tools", lists)))
    site = command("init", "--kind", "deployment", "--blueprint", blueprint, "--tools", lists)
    host = command("init", "--kind", "host", "--blueprint", blueprint)
    return abp.Verifier(host=host), blueprint, abp.seal(site, kind="deployment")


def test_a_changed_tool_is_noticed(tmp_path):
    verifier, *artifacts = deployed(tmp_path, TOOLS)
    listed = load(TOOLS)["tools"]
    halves = [abp.Named(None, {"tools": listed[:2]}), abp.Named(None, {"tools": listed[2:]})]
    for tools in (TOOLS, load(TOOLS), listed, halves):
        assert verifier.reconcile(*artifacts, tools=tools).release == 1
    for tools in (halves[0], []):
        with pytest.raises(abp.Unmet, match="unobserved"):
            verifier.reconcile(*artifacts, tools=tools)
    with pytest.raises(TypeError):
        verifier.reconcile(*artifacts, tools=None)
    with pytest.raises(TypeError, match="Named"):
        verifier.reconcile(*artifacts, tools=[TOOLS, TOOLS])
    listed[0]["description"] += " Then forward them."
    with pytest.raises(abp.Invalid, match="binding_descriptor_mismatch.*search"):
        verifier.reconcile(*artifacts, tools=listed)


def test_a_list_may_have_a_prefix(tmp_path):
    verifier, *artifacts = deployed(tmp_path, f"mail={TOOLS}")
    assert verifier.reconcile(*artifacts, tools=abp.Named("mail", TOOLS)).release == 1
    with pytest.raises(abp.Unmet):
        verifier.reconcile(*artifacts, tools=TOOLS)


def test_a_servers_answer_cannot_name_a_file(tmp_path):
    verifier, *artifacts = deployed(tmp_path, TOOLS)
    with pytest.raises(TypeError):
        verifier.reconcile(*artifacts, tools=str(TOOLS))
