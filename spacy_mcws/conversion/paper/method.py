"""The paper's converter: cut by the joint Viterbi, then choose with either language model."""

from collections.abc import Iterator
from importlib.util import find_spec
from pathlib import Path

from ...errors import McwsError, MissingExtraError
from ..converter import Ambiguity, rank_candidates
from .mapping import (
    LSTM_FILE,
    MAPPING_FILE,
    SIMPLIFIED_FILE,
    TRADITIONAL_FILE,
    MappingTable,
    split_sentences,
)
from .viterbi import JointViterbi, NgramModel


class PaperConverter:
    def __init__(self, folder: Path, method: str) -> None:
        """`method` is "ngram" or "lstm"."""
        commands = dict.fromkeys([MAPPING_FILE, SIMPLIFIED_FILE, TRADITIONAL_FILE], "build-paper")
        if method == "lstm":
            commands[LSTM_FILE] = "train-lstm"
        for name, command in commands.items():
            if not (folder / name).is_file():
                raise McwsError(
                    f"{folder} has no {name}. Make it with "
                    f"`python -m spacy_mcws.training converter {command}`."
                )
        self._arguments = (folder.resolve(), method)
        self._table = MappingTable.read(folder)
        self._viterbi = JointViterbi(
            self._table.forms,
            NgramModel(folder / SIMPLIFIED_FILE),
            NgramModel(folder / TRADITIONAL_FILE),
        )
        self._lstm = None
        if method == "lstm":
            if find_spec("torch") is None:
                raise MissingExtraError("The normalizer method 'lstm'", "torch", "train")
            from .lstm import LstmLanguageModel

            self._lstm = LstmLanguageModel.from_bytes((folder / LSTM_FILE).read_bytes())

    def __reduce__(self) -> tuple[type, tuple[Path, str]]:
        return type(self), self._arguments

    def convert(self, text: str, region: str) -> str:
        return "".join(max(forms, key=forms.__getitem__) for forms in self._scored(text, region))

    def alternatives(self, text: str, region: str) -> list[Ambiguity]:
        found = []
        offset = 0
        for forms in self._scored(text, region):
            ranked = sorted(forms, key=forms.__getitem__, reverse=True)
            for chars in zip(*ranked, strict=True):
                # A character has the score of the best token that spells it so.
                logits = {char: forms[ranked[chars.index(char)]] for char in chars}
                if len(logits) > 1:
                    found.append(rank_candidates(offset, list(logits.items())))
                offset += 1
        return found

    def _scored(self, text: str, region: str) -> Iterator[dict[str, float]]:
        """For each segment in turn, the scores of its forms."""
        for sentence in split_sentences(text):
            segments = self._viterbi.decode(sentence)
            candidates = [self._viterbi.candidates(segment.simplified) for segment in segments]
            scores = (
                self._lstm.choose(candidates) if self._lstm else self._viterbi.rescore(segments)
            )
            for segment, forms, logits in zip(segments, candidates, scores, strict=True):
                regional: dict[str, float] = {}
                for form, logit in zip(forms, logits, strict=True):
                    form = self._table.in_region(segment.simplified, form, region)
                    regional[form] = max(logit, regional.get(form, logit))
                yield regional
