"""A region's own words: OpenCC's, corrected and extended by what translators write.

A term is what the text has, and a word is what the region writes for it. Both are folded to
Simplified until the word is spelled, at the end.
"""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from ....conversion.converter import ContextConverter
from ....conversion.matching import Matcher
from ....conversion.model_file import LOCALES
from ...data.dictionaries import opencc_table, regional_variants
from ..settings import Settings
from ..texts import Catalog, Text, matches
from .alignment import Links, link_phrases
from .senses import Senses
from .usage import Usage, count_usage

_LEAST_USES = 3


class RegionalWord(NamedTuple):
    word: str
    needs_evidence: bool  # of computing
    is_attested: bool  # by the catalogs
    is_jargon: bool  # the dictionary knows the term, but not in this sense


@dataclass
class VocabularyLearner:
    """For one direction, from or to the mainland."""

    listed: Mapping[str, str]  # OpenCC's words
    catalogs: Sequence[Links]
    theirs: Usage
    own: Usage
    senses: Senses
    settings: Any

    def learn(self) -> Iterator[tuple[str, RegionalWord]]:
        terms = {term for links in self.catalogs for term in links.words}
        terms |= {term for term in self.theirs.general if term in self.senses}
        for term in sorted({term for term in terms if len(term) > 1} | self.listed.keys()):
            respelled = None if term in self.listed else self._respelling(term)
            default = respelled or self.listed.get(term) or self._compound(term)
            chosen = None if respelled else self._choose(term, default)
            word = chosen or default
            if word == term or (word and not self._is_refuted(term, word)):
                is_same = word == default or self.listed.get(term[:-1]) == word[:-1]
                is_general = is_same and self._has_one_sense(term, word)
                is_jargon = term in self.senses and not self.senses.share_sense(term, word)
                yield term, RegionalWord(word, not is_general, chosen is not None, is_jargon)

    def _choose(self, term: str, default: str | None) -> str | None:
        """The catalogs' word, which may be the term itself. None if they leave it open."""
        settings = self.settings
        found = [links.words[term] for links in self.catalogs if term in links.words]
        weights = [min(uses.total(), settings.many_uses) for uses in found]
        if sum(weights) < _LEAST_USES or len(term) == 1:
            return None
        shares: defaultdict[str, float] = defaultdict(float)
        for uses, weight in zip(found, weights, strict=True):
            for word, n in uses.items():
                shares[word] += n / uses.total() * weight / sum(weights)
        counts = self._uses(term)
        if shares[term] > settings.most_kept:
            if default is None or counts[default] < _LEAST_USES:
                return term
            # Translators keep 项目 for an item, but write 專案 for a project, as the region does.
            is_common = 2 * self.own.general[default] > self.own.general[term]
            return default if is_common or shares[default] > shares[term] else term

        def n_witnesses(word: str) -> int:
            agree = (uses[word] >= max(uses.total() / 10, min(uses.total(), 2)) for uses in found)
            return (word == default) + sum(agree)

        candidates = [
            word
            for word, share in shares.items()
            if len(word) > 1 and word != term and share >= settings.least_share
            if word == default
            or self._is_credible(term, word, counts[word], share, n_witnesses(word))
        ]
        return max(candidates, key=lambda word: (n_witnesses(word), shares[word]), default=None)

    def _is_credible(
        self, term: str, word: str, count: int, share: float, n_witnesses: int
    ) -> bool:
        """One company's word is taken for a thing's name, but not for its style or a false link."""
        settings, agree = self.settings, self.senses.share_sense(term, word)
        is_common, is_usual = count >= settings.many_uses, share >= settings.usual_share
        if self._is_native(term, word):
            is_sure = (agree or is_usual) if n_witnesses > 1 else (agree and is_usual and is_common)
            return is_sure and self.own.general[term] < settings.least_odds * self.own.general[word]
        if n_witnesses > 1:
            return True
        # With no manuals to refute a word, the dictionary does: 前置詞 is no 前缀.
        if term in self.senses and word in self.senses and not (agree or self.own.manuals):
            return False
        is_known = all(
            w in self.senses or side.has(w) for w, side in [(term, self.theirs), (word, self.own)]
        )
        is_related = agree or not set(term).isdisjoint(word)
        n_all = sum(links.totals[word] for links in self.catalogs)
        return (
            share >= settings.least_share_alone
            and count >= max(_LEAST_USES, settings.least_share * n_all)
            and (is_known or (is_common and len(word) == len(term)))
            and (is_common or is_related)
        )

    def _is_native(self, term: str, word: str) -> bool:
        """Whether the region writes the term too: in its manuals, if there are any to tell."""
        manuals = self.own.manuals
        if manuals:
            return self.settings.least_odds * manuals[term] > manuals[word]
        return self._is_everyday(term)

    def _is_refuted(self, term: str, word: str) -> bool:
        """Nobody in Taiwan writes 許可權 for 權限, and mainland manuals prefer 一般 to 常规."""
        general, manuals = self.own.general, self.own.manuals
        if word != self.listed.get(term) and manuals[term] > 2 * manuals[word]:
            return True
        is_unknown = general[term] >= self.settings.most_odds and not general[word]
        uses = self._uses(term)
        if uses.total() >= _LEAST_USES:
            return is_unknown and uses[term] > self.settings.most_kept / 4 * uses.total()
        least = _LEAST_USES if word in self.senses else 1
        return general[term] >= max(least, self.settings.most_odds * general[word])

    def _respelling(self, term: str) -> str | None:
        """The same word as the region spells it, such as 帳號 for 账号."""
        own, theirs = self.own.general, self.theirs.general
        if theirs[term] < _LEAST_USES or self._is_everyday(term):
            return None
        least = self.settings.least_odds * (own[term] + 1)
        found = (
            word for word in self.senses.spellings(term) if own[word] > max(least, theirs[word])
        )
        return next(found, None)

    def _compound(self, term: str) -> str | None:
        """The words for its stem and its last character, where both are clear: 軟體|套件."""
        stem, heads = self.listed.get(term[:-1]), self._uses(term[-1])
        for head, n in heads.most_common(1) if stem and self._uses(term) else ():
            is_usual = n >= max(self.settings.many_uses, self.settings.usual_share * heads.total())
            if len(head) == 2 and is_usual:
                return f"{stem}{head}"
        return None

    def _uses(self, term: str) -> Counter[str]:
        return sum((links.words.get(term, Counter()) for links in self.catalogs), Counter())

    def _has_one_sense(self, term: str, word: str) -> bool:
        """A word that neither the region's text nor the dictionary knows is not trusted so far."""
        is_listed = len(term) > 2 and (word in self.senses or term not in self.senses)
        is_listed |= word[:-2] == self.listed.get(term[:-1])
        is_known = is_listed or self.own.has(word) or not self.own.general
        return is_known and not self._is_everyday(term) and self.senses.cover(term, word)

    def _is_everyday(self, term: str) -> bool:
        return self.own.general[term] >= max(2, self.settings.everyday_rate * self._expected(term))

    def _expected(self, term: str) -> float:
        """How often the region would write the term, at the other side's rate."""
        return self.theirs.general[term] * self.own.size / self.theirs.size


def learn_vocabulary(
    sources: Sequence[Text],
    catalogs: Mapping[str, Catalog],
    fold: Mapping[int, str],
    model: ContextConverter,
    settings: Settings,
) -> dict[str, dict[str, RegionalWord]]:
    """For each region and the mainland, the terms that `localize` swaps."""
    senses = Senses(fold)
    usage = count_usage([s for s in sources if s.name not in catalogs], fold, model.cut, settings)
    # News is translated too freely to align.
    software = [catalogs[name] for name in catalogs if matches(name, settings.topics.computing)]
    links = [link_phrases(catalog, fold, model.cut) for catalog in software]
    vocabulary: dict[str, dict[str, RegionalWord]] = {region: {} for region in LOCALES}
    # Toward the mainland, Taiwan's sense of a term wins over Hong Kong's.
    for origin, region in [("cn", "tw"), ("cn", "hk"), ("hk", "cn"), ("tw", "cn")]:
        table = f"{origin.upper()}PhrasesRev" if region == "cn" else f"{region.upper()}Phrases"
        phrases = {term: words[0] for term, words in opencc_table(table).items()}
        listed = {term.translate(fold): word.translate(fold) for term, word in phrases.items()}
        found = [each[origin, region] for each in links]
        learner = VocabularyLearner(
            listed, found, usage[origin], usage[region], senses, settings.vocabulary
        )
        words = dict(learner.learn())
        swapped = Matcher({term for term in words if words[term].word != term})
        variants = fold if region == "cn" else str.maketrans(regional_variants(region))
        spellings = {word.translate(fold): word.translate(variants) for word in phrases.values()}
        for term, entry in words.items():
            # A term that stays is needed only to shield a shorter one, as 字节跳动 shields 字节.
            if any(swapped.spans(term)):
                written = sum(
                    (each.spellings.get(entry.word, Counter()) for each in found), Counter()
                )
                spelled = max(written, key=written.__getitem__, default=spellings.get(entry.word))
                spelled = spelled or (
                    entry.word if region == "cn" else model.convert(entry.word, region)
                )
                vocabulary[region][term] = entry._replace(word=spelled)
    return vocabulary
