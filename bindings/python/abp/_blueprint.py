"""What a verified blueprint answers: its pages, and whether it declares a value."""

import json.encoder
from dataclasses import dataclass
from typing import Any, Literal

from ._artifact import Artifact
from ._errors import conclude, failure, findings_in
from ._files import BUFFERS, File, Loose, as_dict, bytes_of, read_loose
from ._native import FORMATS, Format, Handle, c_text, choose, lib, new_result, output_of, text_at


@dataclass(frozen=True, slots=True)
class Traits:
    """What a declared call still needs, which is for the host to get. Each may be "none"."""

    approval: Literal["none", "human_required", "separated_human_required"]
    authority: Literal["none", "local_policy", "external_authority_required"]


class Blueprint(Artifact):
    """A blueprint that has passed a `Verifier`. It never changes, and threads may share it.

    The checks take a value as `json.dumps` does, or its JSON text as bytes. They raise `Unmet` if
    the name is not declared or the value breaks a limit, and `Undecided` if it is not JSON.
    """

    __slots__ = ("_calls",)

    def __init__(self, handle: Handle, result: Handle) -> None:
        """Only a `Verifier` makes these."""
        Artifact.__init__(self, handle, result)
        self._calls: dict[str, tuple[bytes, Traits]] = {}  # those that have passed before

    def card(self, format: Format = "json") -> str:
        """The protocol's card of id and digest, or in another format the card for people."""
        if format == "json":
            result = self._recall()
            return text_at(lib.abp_result_card(result.ptr))
        return self._page(lib.abp_show_card, format)

    def show(self, format: Format = "text") -> str:
        """What the blueprint lets an agent do, the most dangerous first."""
        return self._page(lib.abp_show, format)

    def check_card(self, card: Loose | str) -> None:
        """Raises `Unmet` unless a received card is this blueprint's. A str is the card's text."""
        file = read_loose("card", c_text("card", card) if isinstance(card, str) else card)
        result = new_result()
        status = lib.abp_check_card(self._handle.ptr, file.data, len(file.data), result.ptr)
        conclude(status, result, {"card": [file]})

    def check_call(self, operation: str, arguments: object) -> Traits:
        """Checks the arguments of a call. Declared is not approved, so heed what this returns."""
        known = self._calls.get(operation)
        if known:
            _idle.append(self._check(_FOR_CALL, known[0], arguments))
            return known[1]
        name = c_text("operation", operation)
        result, _ = desk = self._check(_FOR_CALL, name, arguments)
        words: Any = lib.abp_result_approval(result.ptr), lib.abp_result_authority(result.ptr)
        traits = Traits(*map(text_at, words))  # type: ignore[arg-type]
        _idle.append(desk)
        self._calls[name.decode()] = name, traits
        return traits

    def check_result(self, operation: str, value: object) -> None:
        """Checks what a call has returned."""
        _idle.append(self._check(lib.ABP_FOR_RESULT, c_text("operation", operation), value))

    def check_input(self, port: str, value: object) -> None:
        """Checks a value for an input port."""
        _idle.append(self._check(lib.ABP_FOR_INPUT, c_text("port", port), value))

    def check_output(self, port: str, value: object) -> None:
        """Checks a value for an output port, and against the port's assertions."""
        _idle.append(self._check(lib.ABP_FOR_OUTPUT, c_text("port", port), value))

    def _check(self, use: int, name: bytes, value: object) -> "Desk":
        """Returns the desk that it used, for the caller to read and put back."""
        try:
            desk = _idle.pop()
        except IndexError:
            desk = _new_desk()
        result, encode = desk
        if type(value) is dict or not isinstance(value, BUFFERS):
            try:
                text = "".join(encode(value, 0)).encode("utf-8", "surrogatepass")
            except (TypeError, ValueError, RecursionError) as error:
                status = lib.abp_result_set_error(result.ptr, c_text("a cause", str(error)))
                raise failure(status, findings_in(result, {})) from error
        else:
            text = bytes_of("a value", value)
        status = _check_value(self._handle.ptr, use, name, text, len(text), result.ptr)
        if status == _OK:
            return desk
        findings = findings_in(result, {None: [File(text, has_lines=isinstance(value, BUFFERS))]})
        _idle.append(desk)
        raise failure(status, findings)

    def _page(self, write: Any, format: Format) -> str:
        result = new_result()
        conclude(write(self._handle.ptr, choose("format", format, FORMATS), result.ptr), result, {})
        return output_of(result).decode()


# A result and an encoder, which serve one check at a time. Taking one off a list needs no lock, and
# is safe in a signal handler too. One whose encoder has raised is not put back.
Desk = tuple[Handle, Any]
_idle: list[Desk] = []

_OK, _FOR_CALL, _check_value = lib.ABP_OK, lib.ABP_FOR_CALL, lib.abp_check_value


def _new_desk() -> Desk:
    """`json.dumps` makes such an encoder for each value, which takes longer than the check."""
    encoder: Any = json.encoder
    encode = encoder.c_make_encoder(
        {}, as_dict, encoder.encode_basestring, None, ":", ",",
        False, False, True,  # sort_keys, skipkeys, allow_nan: the library refuses NaN
    )
    return new_result(), encode
