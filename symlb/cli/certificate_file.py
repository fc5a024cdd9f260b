"""Writing the certificate that `check` or `cite` was asked for."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

from symlb.certificate import packing
from symlb.certificate.confirming import NoModel, confirm_theorems, with_all_models
from symlb.certificate.replaying import Refused, Replay
from symlb.certificate.results import Certified, field, stated_in
from symlb.certificate.writing import Writer
from symlb.errors import InputError, SymlbError
from symlb.kernel.primitives import implies
from symlb.kernel.terms import Term
from symlb.saving import save_output
from symlb.syntax.fingerprints import fingerprint
from symlb.syntax.names import printable


def require_replaceable(path: Path) -> None:
    """Before any work is done, refuse a place that cannot be written, and a file that is not a certificate."""
    name = printable(str(path))
    try:
        earlier = packing.read(path) if path.is_file() or path.is_dir() else b""
        path.parent.stat()
    except OSError as error:
        raise InputError(f"cannot write {name}: {error.strerror}") from None
    if path.suffix.lower() in (".py", ".tex") or (earlier and not packing.starts_as_certificate(earlier)):
        raise InputError(f"{name} is not a certificate, so it is not overwritten: name a file such as proofs.cert")


def _complete(result: Certified) -> Certified:
    try:
        confirm_theorems(result)
        return with_all_models(result)
    except (NoModel, Refused) as error:
        hint = ". Name some with hints=" if isinstance(error, NoModel) else ""
        cause = f"`verify` would say of {printable(result.name)} that {error}"
        raise InputError(f"no certificate is written, as {cause}{hint}") from None


def contents(results: Sequence[Certified]) -> bytes:
    write = Writer()
    records = [_complete(result).record(write) for result in results]
    data = packing.packed(write.lines, records)
    try:
        packing.unpacked(data)
    except packing.Damaged as error:
        raise InputError(f"no certificate is written, as {error}: write several smaller ones") from None
    return data


def save_certificate(path: Path, data: bytes) -> None:
    try:
        save_output(path, data)
    except OSError as error:
        raise InputError(f"cannot write {printable(str(path))}: {error.strerror}") from None


def _identity(name: str, statement: Term, constant: Any) -> tuple[object, ...]:
    return name, fingerprint(statement), constant and (constant.get("side"), constant.get("decimal"))


def changes(path: Path, results: Sequence[Certified]) -> list[str]:
    """How the results of a certificate differ from these. Its proofs may differ: `verify` is the judge of those."""
    try:
        file = packing.unpacked(packing.read(path))
        replay, held = Replay(file), []
        for record in map(file.at, file.results):
            given, claim = stated_in(replay, record)
            held.append(_identity(field(record, "name", str), implies(*given, claim), record.get("constant")))
    except OSError as error:
        return [str(error.strerror)]
    except SymlbError as error:
        return [printable(str(error))]
    wanted = [_identity(one.name, one.statement, one.constant and vars(one.constant)) for one in results]
    found = [f"{one[0]} is missing from it, or has another statement or constant" for one in wanted if one not in held]
    names = [one.name for one in results]
    found += [f"{one[0]} is in it, but is not among the targets" for one in held if one[0] not in names]
    return list(map(printable, found))
