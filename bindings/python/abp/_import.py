"""A host's import of a blueprint, bound by a deployment."""

import json
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, TypeAlias

from ._errors import Finding, conclude
from ._files import File, Loose, Named, read_loose
from ._native import NULL, Handle, c_text_or_null, lib, new_result, report_of, sized, text_at

Tools: TypeAlias = Loose | Named | Sequence[Named]


@dataclass(frozen=True, slots=True)
class Import:
    """A deployment that has reconciled. It is evidence: the host still enforces the `bounds`.

    `id`, `release` and `digest` are the blueprint's. `state` is the deployment's.
    """

    id: str
    release: int
    digest: str
    state: str
    warnings: tuple[Finding, ...]
    _record: bytes = field(repr=False)
    _report: str = field(repr=False)

    @property
    def evidence(self) -> Any:
        """A new copy of the protocol's evidence record."""
        return json.loads(self._record)

    @property
    def bounds(self) -> Any:
        """A new copy of the bounds, as the deployment and the host have narrowed them."""
        return self.evidence["effective_bounds"]

    def __str__(self) -> str:
        return self._report


def reconcile(
    verifier: Handle, blueprint: File, deployment: File, host: Sequence[File], tools: list[Named]
) -> Import:
    """`host` has one file, or none if the verifier's serves. With no `tools`, none are observed."""
    result = new_result()
    lists = [read_loose("tools", source) for _, source in tools]
    observed = Handle(lib.abp_tools_new(NULL), lib.abp_tools_free)
    warnings: list[Finding] = []
    for (prefix, _), file in zip(tools, lists):
        name = c_text_or_null("a prefix", prefix)
        status = lib.abp_tools_add(observed.ptr, name, file.data, len(file.data), result.ptr)
        warnings += conclude(status, result, {None: [file], "tools": lists})
    inputs = (
        blueprint.data, len(blueprint.data), deployment.data, len(deployment.data),
        *((host[0].data, len(host[0].data)) if host else (NULL, 0)),
    )
    if tools:
        status = lib.abp_reconcile_tools(verifier.ptr, observed.ptr, *inputs, result.ptr)
    else:
        status = lib.abp_reconcile(verifier.ptr, *inputs, result.ptr)
    warnings += conclude(status, result, {
        None: [blueprint], "blueprint": [blueprint], "deployment": [deployment], "host": host,
        "tools": lists,
    })
    return Import(
        text_at(lib.abp_result_blueprint_id(result.ptr)),
        lib.abp_result_release_number(result.ptr),
        text_at(lib.abp_result_digest(result.ptr)),
        text_at(lib.abp_result_lifecycle_state(result.ptr)),
        tuple(warnings),
        sized(lib.abp_result_evidence, result.ptr, b"") or b"",
        report_of(result),
    )


def lists_in(tools: Tools) -> list[Named]:
    """A tool list may itself be a JSON array, so only `Named` ones come several at a time."""
    if isinstance(tools, Named):
        return [tools]
    if isinstance(tools, (list, tuple)) and tools and all(isinstance(t, Named) for t in tools):
        return list(tools)
    if isinstance(tools, (list, tuple)) and not all(isinstance(t, Mapping) for t in tools):
        raise TypeError("several tool lists must each be given as abp.Named(prefix or None, list)")
    return [Named(None, tools)]  # type: ignore[arg-type]
