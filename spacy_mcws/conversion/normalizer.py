"""The normalizer without spaCy: its settings, the user's entries and its files."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from types import MappingProxyType
from typing import Any

from ..errors import McwsError, check_choice
from ..files.forks import LOCK
from .converter import Ambiguity, ContextConverter
from .forms import FORMS, check_preferred
from .matching import Cut
from .model_file import LOCALES, MODEL_FILE, REGIONS
from .phrases import GLOSSARY_FILE, PHRASES_FILE, Glossary, Phrases
from .regional import TABLES_FILE, Tables
from .rewriter import Rewriter

METHODS = ("context", "ngram", "lstm")


class TextNormalizer:
    """Converts text between the scripts, and localizes it.

    region: "tw" or "hk", whose character forms and usage are followed.
    forms: "common" for the forms that the region mostly writes, "standard" for its official ones.
        None is "common", or "standard" in a pipeline that has no regional tables.
    prefer: one form of each free variant that matters to the user, such as ["週", "佈"].
    method: "context" is the shipped converter. "ngram" and "lstm" are the method of Pranav A et
        al. (2019) with either language model, read from the folder `path`.
    """

    def __init__(
        self,
        *,
        region: str = "tw",
        forms: str | None = None,
        prefer: Sequence[str] = (),
        method: str = "context",
        path: str | Path | None = None,
    ) -> None:
        check_choice("normalizer method", method, METHODS)
        if (method == "context") != (path is None):
            raise McwsError(
                "The normalizer methods 'ngram' and 'lstm' need `path`, the folder of their "
                "models, and the method 'context' takes none."
            )
        self._rewriter = Rewriter()
        self.region = region
        self.prefer = prefer
        if forms is not None:
            self.forms = forms
        if path is not None:
            from .paper.method import PaperConverter

            self._change(paper=PaperConverter(Path(path), method))

    @property
    def rewriter(self) -> Rewriter:
        """The conversions as they are set now. Later changes do not reach it."""
        return self._rewriter

    @property
    def region(self) -> str:
        return self._region

    @region.setter
    def region(self, region: str) -> None:
        check_choice("region", region, REGIONS)
        self._region = region

    @property
    def forms(self) -> str:
        return self._rewriter.forms or ("common" if self._rewriter.tables else "standard")

    @forms.setter
    def forms(self, forms: str) -> None:
        check_choice("normalizer forms", forms, FORMS)
        self._change(forms=forms)

    @property
    def prefer(self) -> Sequence[str]:
        return self._rewriter.prefer

    @prefer.setter
    def prefer(self, forms: Sequence[str]) -> None:
        self._change(prefer=tuple(forms))

    @property
    def cut(self) -> Cut | None:
        """The segmenter. Without one, the converter's dictionary gives the word boundaries."""
        return self._rewriter.cut

    @cut.setter
    def cut(self, cut: Cut | None) -> None:
        self._change(cut=cut)

    @property
    def phrases(self) -> Mapping[str, str]:
        """The user's own phrases and their forms, read-only."""
        return MappingProxyType(self._rewriter.phrases.forms)

    def add_phrases(self, phrases: Mapping[str, str]) -> None:
        """Convert each key to its value, as in `{"计划": "計劃"}`, in either region."""
        added = Phrases.checked(phrases)
        with LOCK:
            self._change(phrases=self._rewriter.phrases | added)

    def remove_phrases(self, phrases: Iterable[str]) -> None:
        """Forget these phrases. One that was never added is ignored."""
        removed = _removals(phrases, "phrases")
        with LOCK:
            self._change(phrases=Phrases(self._rewriter.phrases.forms | removed))

    @property
    def glossary(self) -> Mapping[str, str]:
        """The user's own terms for the normalizer's region, read-only."""
        return MappingProxyType(self._rewriter.glossary.entries[self._region])

    def add_glossary(self, entries: Mapping[str, str], region: str | None = None) -> None:
        """Have `localize` write each value for its key, in this region or else in tw and hk."""
        added = Glossary.checked(dict.fromkeys(self._regions(region), entries))
        with LOCK:
            self._change(glossary=self._rewriter.glossary | added)

    def remove_glossary(self, terms: Iterable[str], region: str | None = None) -> None:
        """Forget these terms, in this region or else in tw and hk."""
        removed, regions = _removals(terms, "terms"), self._regions(region)
        with LOCK:
            entries = self._rewriter.glossary.entries
            kept = {region: entries[region] | removed for region in regions}
            self._change(glossary=Glossary(entries | kept))

    def add_from(self, other: "TextNormalizer") -> None:
        """Add the phrases and the glossary of another normalizer."""
        with LOCK:
            self.add_phrases(other.phrases)
            self._change(glossary=self._rewriter.glossary | other.rewriter.glossary)

    def convert(self, text: str, region: str | None = None) -> str:
        """The text in Traditional script, of the same length."""
        return self._rewriter.convert(text, self._resolve(region))

    def alternatives(self, text: str, region: str | None = None) -> list[Ambiguity]:
        """Each position where the converter had to choose, with what it could have chosen."""
        return self._rewriter.alternatives(text, self._resolve(region))

    def simplify(self, text: str) -> str:
        """The text in Simplified script, of the same length."""
        return self._rewriter.simplify(text)

    def localize(self, text: str, region: str | None = None, topic: str = "auto") -> str:
        """The text in the script, vocabulary and quotation marks of "tw", "hk" or "cn".

        A word that has an everyday sense too is swapped if the topic is "computing", and not if it
        is "general". With "auto", the whole text and then each sentence give the evidence.
        """
        return self._rewriter.localized(text, self._resolve(region, LOCALES), topic)

    def to_files(self) -> dict[str, bytes]:
        """The converter and the user's entries, by file name. The settings belong to the config."""
        rewriter = self._rewriter
        # Written even when empty, to replace the files of an earlier save in the same folder.
        files = {
            PHRASES_FILE: rewriter.phrases.to_bytes(),
            GLOSSARY_FILE: rewriter.glossary.to_bytes(),
        }
        if rewriter.model is not None:
            files[MODEL_FILE] = rewriter.model.data
        if rewriter.tables is not None:
            files[TABLES_FILE] = rewriter.tables.to_bytes()
        return files

    def from_files(self, files: Mapping[str, Any]) -> None:
        """Take on what `to_files` gave; the model may be a path. An error changes nothing."""
        # Version 0.1 saved neither tables nor a glossary.
        for name in [PHRASES_FILE, *[GLOSSARY_FILE] * (TABLES_FILE in files)]:
            if name not in files:
                raise McwsError(
                    f"The saved normalizer has no file {name}, so your entries would be lost. "
                    "Restore it, or write {} into it to go on without them."
                )
        self._change(
            phrases=Phrases.from_bytes(files[PHRASES_FILE]),
            glossary=Glossary.from_bytes(files.get(GLOSSARY_FILE, b"{}")),
            **_read_converter(files),
        )

    def use_converter(self, files: Mapping[str, bytes]) -> None:
        """Take the model and the tables among these files, and keep the user's entries."""
        if MODEL_FILE not in files:
            raise McwsError(f"These files are not a converter's: there is no {MODEL_FILE}.")
        self._change(**_read_converter(files))

    def _change(self, **changes: Any) -> None:
        with LOCK:
            rewriter = replace(self._rewriter, **changes)
            if rewriter.tables:
                check_preferred(rewriter.tables, rewriter.prefer)
            self._rewriter = rewriter

    def _resolve(self, region: str | None, among: tuple[str, ...] = REGIONS) -> str:
        if region is None:
            return self._region
        check_choice("region", region, among)
        return region

    def _regions(self, region: str | None) -> Sequence[str]:
        return REGIONS if region is None else [self._resolve(region, LOCALES)]


def _read_converter(files: Mapping[str, bytes]) -> dict[str, Any]:
    return {
        "model": ContextConverter(files[MODEL_FILE]) if MODEL_FILE in files else None,
        "tables": Tables.from_bytes(files[TABLES_FILE]) if TABLES_FILE in files else None,
    }


def _removals(keys: Iterable[str], what: str) -> dict[str, None]:
    if isinstance(keys, str):
        raise TypeError(f"Expected a list of {what}, got a str. Pass [{keys!r}].")
    return dict.fromkeys(keys)
