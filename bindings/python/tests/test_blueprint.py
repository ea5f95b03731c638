import collections
import dataclasses
import json

import abp
import pytest
from support import BLUEPRINT, DATA, DIGEST, ID, KEY, REFUND, command


@pytest.fixture
def blueprint():
    return abp.Verifier(keys=KEY).verify(DATA)


def faults(check, *arguments):
    with pytest.raises(abp.Unmet) as caught:
        check(*arguments)
    return [(reason.rule, reason.pointer) for reason in caught.value.reasons]


@pytest.mark.parametrize("form", ["text", "markdown", "html"])
def test_pages_are_those_of_the_command(blueprint, form):
    flags = BLUEPRINT, "--key", KEY, "--format", form
    assert blueprint.show(form) == command("show", *flags).decode()
    assert blueprint.card(form) == command("card", *flags).decode()


def test_the_card_is_the_protocols(blueprint):
    assert blueprint.card() == f'{{"blueprint_id":"{ID}","content_digest":"{DIGEST}"}}'
    blueprint.check_card(blueprint.card().encode())
    other = {"blueprint_id": "com.example/other", "content_digest": DIGEST}
    assert faults(blueprint.check_card, other) == [("card", "/blueprint_id")]
    with pytest.raises(ValueError, match="'markdown'"):
        blueprint.show("pdf")


def test_a_received_card_cannot_name_a_file(blueprint, tmp_path):
    path = tmp_path / "card.json"
    path.write_text(blueprint.card())
    blueprint.check_card(path)
    blueprint.check_card(blueprint.card())
    with pytest.raises(abp.Undecided):
        blueprint.check_card(str(path))


def test_results_do_not_change(blueprint):
    for name in ("id", "release", "digest", "data", "signatures", "anything"):
        with pytest.raises(AttributeError):
            setattr(blueprint, name, None)
    with pytest.raises(dataclasses.FrozenInstanceError):
        blueprint.check_call("payments.refund", REFUND).approval = "none"
    blueprint.get("/ceilings")["max_depth"] = 99
    assert blueprint.get("/ceilings/max_depth") == 3
    assert blueprint.get() == json.loads(DATA)


@pytest.mark.parametrize("pointer", ["/absent", "ceilings", "/ceilings\0/x", "/\ud800"], ids=ascii)
def test_a_pointer_to_nothing_is_a_key_error(blueprint, pointer):
    with pytest.raises(KeyError):
        blueprint.get(pointer)


@pytest.mark.parametrize("value", [
    REFUND, collections.OrderedDict(REFUND), collections.ChainMap(REFUND),
    json.dumps(REFUND).encode(),
    bytearray(json.dumps(REFUND, indent=2).encode()), {"order": ("\0", "\U0001f600"), "cents": 9.0},
])
def test_a_declared_call_gives_its_traits(blueprint, value):
    for _ in range(2):
        assert blueprint.check_call("orders.read", value) == abp.Traits("none", "local_policy")
        assert blueprint.check_call("payments.refund", value).approval == "human_required"


@pytest.mark.parametrize("value, expected", [
    ({"cents": 90000}, [("schema", ""), ("schema", "/cents")]),
    ({**REFUND, "cents": True}, [("schema", "/cents")]),
    ({**REFUND, "cents": "900"}, [("schema", "/cents")]),
    (json.dumps(REFUND), [("schema", "")]),
    (None, [("schema", "")]),
])
def test_a_value_that_breaks_a_limit_is_unmet(blueprint, value, expected):
    assert faults(blueprint.check_call, "payments.refund", value) == expected
    blueprint.check_call("payments.refund", REFUND)
    assert faults(blueprint.check_call, "payments.refund", value) == expected


@pytest.mark.parametrize("name", ["shell.run", "", "payments.refund\0x", "\udc80"], ids=ascii)
def test_a_name_must_be_declared_whole(blueprint, name):
    blueprint.check_call("payments.refund", REFUND)
    assert faults(blueprint.check_call, name, REFUND) == [("undeclared", None)]


def test_only_text_has_lines(blueprint):
    for value, line in ((b'{"order": 1,\n"cents": 0}', 2), ({"order": 1, "cents": 0}, None)):
        with pytest.raises(abp.Unmet) as caught:
            blueprint.check_call("payments.refund", value)
        assert caught.value.line == line


def nested(depth):
    value = []
    for _ in range(depth):
        value = [value]
    return value


@pytest.mark.parametrize("order", [
    float("nan"), float("inf"), 2**53 + 1, "\ud800", {1: 0, "1": 0}, nested(70), "x" * 5_000_000,
    nested(200_000), pytest.param(10**5000, id="huge"), b"A-1",
], ids=type)
def test_what_json_cannot_carry_gets_no_verdict(blueprint, order):
    with pytest.raises(abp.Undecided):
        blueprint.check_call("payments.refund", {**REFUND, "order": order})


def test_a_value_that_cannot_be_written_leaves_no_trace(blueprint):
    value = {**REFUND, "order": {"A-1"}}
    with pytest.raises(abp.Undecided, match="JSON has no set"):
        blueprint.check_call("payments.refund", value)
    value["order"] = value
    with pytest.raises(abp.Undecided, match="Circular"):
        blueprint.check_call("payments.refund", value)
    value["order"] = "A-1"
    assert blueprint.check_call("payments.refund", value).approval == "human_required"


def test_results_inputs_and_outputs_have_their_own_schemas(blueprint):
    for check, name, good, bad in (
        (blueprint.check_result, "payments.refund", {}, []),
        (blueprint.check_input, "request", {"order": "A-1", "reason": "late"}, {"order": "A-1"}),
        (blueprint.check_output, "outcome", {"status": "refunded"}, {}),
    ):
        assert check(name, good) is None
        assert faults(check, name, bad)[0] == ("schema", "")
        assert faults(check, "absent", good) == [("undeclared", None)]
