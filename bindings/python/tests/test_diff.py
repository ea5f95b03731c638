import json

import abp
import pytest
from support import DATA, KEY, PRIVATE_KEY, command, draft, release


def opened(data):
    return abp.Verifier().verify(data)


def test_a_narrower_release_passes():
    found = abp.diff(opened(release(1)), opened(release(2, most_cents=100)))
    assert (found.passes, found.reasons) == (True, ())
    assert [change.kind for change in found.changes] == ["narrowing", "neutral"]


def test_a_wider_release_passes_only_once_accepted():
    old, new = opened(release(1)), opened(release(2, most_cents=60000))
    found = abp.diff(old, new)
    assert not found.passes
    assert found.reasons[0].operand == new.digest
    assert found.changes[0].kind == "widening"
    assert 50000 < json.loads(found.changes[0].example)["cents"] <= 60000
    assert abp.diff(old, new, accept=new.digest).passes
    assert not abp.diff(old, new, accept=[old.digest], fail_on="widening").passes
    with pytest.raises(abp.Undecided):
        abp.diff(old, new, accept="yes")
    with pytest.raises(TypeError, match="passes"):
        bool(found)


def test_a_rollback_needs_both_options():
    old, new = opened(release(2)), opened(release(1))
    assert not abp.diff(old, new, accept=new.digest).passes
    assert not abp.diff(old, new, allow_rollback=True).passes
    assert abp.diff(old, new, allow_rollback=True, accept=new.digest).passes
    with pytest.raises(TypeError):
        abp.diff(old, new, allow_rollback="no")


def test_review_can_be_tolerated():
    old, new = opened(release(1)), opened(abp.seal(draft(release_number=2, effect_intents=[])))
    assert not abp.diff(old, new).passes
    assert abp.diff(old, new, fail_on="widening").passes


@pytest.mark.parametrize("form", ["text", "markdown"])
def test_the_page_is_that_of_the_command(tmp_path, form):
    old, new = tmp_path / "old.json", tmp_path / "new.json"
    old.write_bytes(DATA)
    new.write_bytes(release(2, most_cents=60000))
    expected = command("diff", old, new, "--format", form).decode()
    assert abp.diff(opened(old), opened(new)).show(form) == expected


def test_a_release_that_is_no_longer_trusted_serves_only_as_the_old_side():
    verifier = abp.Verifier(keys=abp.public_key(PRIVATE_KEY, key_id="next"))
    old = verifier.open_former(DATA)
    new = verifier.verify(abp.sign(release(2), PRIVATE_KEY, key_id="next"))
    assert "review" in [change.kind for change in abp.diff(old, new).changes]
    assert not hasattr(old, "check_call")
    for arguments in ((new, old), (DATA, new), (abp.Verifier(keys=KEY), new)):
        with pytest.raises(TypeError):
            abp.diff(*arguments)
