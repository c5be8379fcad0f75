"""The terms of a tokenizer or a tagger, in the meta of the pipeline that it is given to."""

import re
from collections.abc import Mapping
from importlib.metadata import version
from typing import Any

_PLUGIN = "spacy-mcws"
# For each part, the meta has the key <part>_terms: what the next one of its kind will take out.
_PARTS = ("tokenizer", "tagger")
_NONE: dict[str, Any] = {"license": "", "sources": []}


def carry_terms(source: Mapping[str, Any], meta: dict[str, Any], part: str = "tokenizer") -> None:
    """Put the licence, sources and requirements of `source` beside those of `meta`."""
    if meta["name"].startswith("mcws_") and "tokenizer_terms" not in meta:
        # One of our packages, which has no terms but those of its parts.
        if (source["name"], source["version"]) == (meta["name"], meta["version"]):
            return
        whole = dict(meta)
        meta.update(license="", sources=[], tokenizer_terms=_NONE)
        for each in _PARTS[: 1 + ("mcws_tagger" in meta.get("components", ()))]:
            carry_terms(whole, meta, each)
    parts = {each: meta.get(f"{each}_terms", _NONE) for each in _PARTS}
    old = parts.pop(part)
    shared = {name for other in parts.values() for name in other["sources"]}
    kept = [
        s for s in meta.get("sources") or () if _name(s) in shared or _name(s) not in old["sources"]
    ]
    own = set(map(_name, kept)) - shared
    brought = [each for each in source.get("sources") or () if _name(each) not in own]

    licenses = f"; {meta.get('license') or ''}; "
    licenses = licenses.replace(f"; {old['license'].removeprefix('; ')}; ", "; ", 1).strip("; ")
    license_ = source.get("license") or ""
    if license_ and (licenses or part != "tokenizer"):
        license_ = f"{part} ({source['lang']}_{source['name']}): {license_}"
    required = [*(meta.get("requirements") or ()), *(source.get("requirements") or ())]
    # The pipeline will be saved in this version's formats.
    others = [each for each in required if not re.match(r"spacy[-_]mcws(?![\w-])", each)]
    meta["license"] = "; ".join(filter(None, [licenses, license_]))
    meta["sources"] = kept + [each for each in brought if _name(each) not in shared]
    meta["requirements"] = [*dict.fromkeys(others), f"{_PLUGIN}>={version(_PLUGIN)}"]
    meta[f"{part}_terms"] = {"license": license_, "sources": list(map(_name, brought))}


def forget_parts(meta: dict[str, Any]) -> None:
    """Before a saved meta brings its own terms."""
    for part in _PARTS:
        meta.pop(f"{part}_terms", None)


def _name(source: str | Mapping[str, str]) -> str | None:
    return source if isinstance(source, str) else source.get("name")
