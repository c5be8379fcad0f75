"""spaCy's entry points. Every pipeline on the machine imports this: the rest comes late."""

from collections.abc import Callable
from pathlib import Path
from typing import Any

from spacy.language import Language
from spacy.util import registry
from thinc.api import Model

from .errors import require


@registry.tokenizers("spacy-mcws.Tokenizer.v1")
def create_tokenizer(
    criterion: str | None = None, engine: str = "auto", normalizer: dict[str, Any] | None = None
) -> Callable[[Language], Any]:
    from .pipeline.tokenizer import Tokenizer

    return lambda nlp: Tokenizer(
        nlp.vocab,
        criterion=criterion,
        engine=engine,
        normalizer=normalizer,
        max_length=nlp.max_length,
    )


@registry.callbacks("spacy-mcws.Batching.v1")
def create_batching() -> Callable[[Language], Language]:
    from .pipeline.language import with_batching

    return with_batching


@registry.architectures("spacy-mcws.SharedPrivate.v1")
def create_shared_private(
    variant: str = "model-1",
    shared_width: int = 48,
    private_width: int = 32,
    lexicon_width: int = 21,
) -> Model:
    """Model-I, II or III. A `lexicon_width` of 0 turns the lexicon features off."""
    from .model.architecture import SHARED_PRIVATE
    from .pipeline.thinc_model import unbuilt

    return unbuilt(
        SHARED_PRIVATE,
        variant=variant,
        shared_width=shared_width,
        private_width=private_width,
        lexicon_width=lexicon_width,
    )


@registry.architectures("spacy-mcws.Transformer.v1")
def create_transformer(
    name: str = "google-bert/bert-base-chinese",
    transformer_config: dict[str, Any] | None = None,
    tokenizer_config: dict[str, Any] | None = None,
    variant: str = "model-1",
    private_width: int = 32,
    lexicon_width: int = 21,
    shared_width: int = 0,
) -> Model:
    """As SharedPrivate, with a pretrained transformer as the shared layer.

    The variant "light" has convolutions of `shared_width` and no private layers. In the others, a
    `shared_width` freezes the transformer, and a shared Bi-LSTM reads its states.
    """
    from .model.architecture import LIGHT, SHARED_PRIVATE
    from .pipeline.thinc_model import unbuilt

    require("A transformer encoder", "spacy_transformers", "transformers")
    return unbuilt(
        (*SHARED_PRIVATE, LIGHT),
        variant=variant,
        shared_width=shared_width,
        private_width=private_width,
        lexicon_width=lexicon_width,
        transformer={
            "name": name,
            "transformer_config": transformer_config or {},
            "tokenizer_config": tokenizer_config or {},
        },
    )


@registry.architectures("spacy-mcws.Baseline.v1")
def create_baseline(variant: str = "bilstm", width: int = 100, lexicon_width: int = 0) -> Model:
    """One of the paper's single-corpus models."""
    from .model.architecture import BASELINES
    from .pipeline.thinc_model import unbuilt

    return unbuilt(
        BASELINES, variant=variant, shared_width=0, private_width=width, lexicon_width=lexicon_width
    )


@registry.readers("spacy-mcws.TrainCorpus.v1")
def create_train_corpus(
    path: Path,
    criteria: list[str] | None = None,
    batch_chars: int = 1500,
    seed: int = 0,
    labelled: Path | None = None,
    labelled_share: float = 0.5,
    weights: dict[str, float] | None = None,
) -> Callable:
    from .training.segmenter.readers import train_examples

    return lambda nlp: train_examples(
        nlp,
        Path(path),
        criteria or (),
        batch_chars,
        seed,
        labelled,
        labelled_share,
        weights or {},
    )


@registry.readers("spacy-mcws.DevCorpus.v1")
def create_dev_corpus(path: Path, criteria: list[str] | None = None, limit: int = 0) -> Callable:
    from .training.segmenter.readers import DevExamples

    return DevExamples(Path(path), criteria or (), limit)


@Language.factory(
    "mcws_trainer",
    default_config={"model": {"@architectures": "spacy-mcws.SharedPrivate.v1"}},
    default_score_weights={"mcws_f": 1.0},
)
def make_trainer(nlp: Language, name: str, model: Model, recipe: dict[str, Any]) -> Any:
    require("Training", "torch", "train")
    from .training.segmenter.component import TrainerPipe

    return TrainerPipe(nlp, name, model, recipe)


@Language.factory(
    "mcws_senter",
    default_config={"overwrite": False},
    assigns=["token.is_sent_start", "doc.sents"],
    default_score_weights={"sents_f": 0.0},
)
def make_senter(nlp: Language, name: str, overwrite: bool) -> Any:
    from .pipeline.components import SenterComponent

    return SenterComponent(name, overwrite)


@Language.factory(
    "mcws_tagger",
    default_config={"source": None, "writes": ["tag", "pos", "ents"], "overwrite": False},
    assigns=["token.tag", "token.pos", "doc.ents", "token.ent_iob", "token.ent_type"],
    default_score_weights={"tag_acc": 0.0, "pos_acc": 0.0, "ents_f": 0.0},
)
def make_tagger(
    nlp: Language, name: str, source: str | None, writes: list[str], overwrite: bool
) -> Any:
    """The model is that of the pipeline `source`, unless a saved one is loaded."""
    from .pipeline.meta import carry_terms
    from .pipeline.tagger_component import TaggerComponent

    component = TaggerComponent(name, source, writes, overwrite, _new_learner)
    if meta := component.source_meta():
        carry_terms(meta, nlp.meta, "tagger")
    return component


@Language.factory(
    "mcws_parser",
    default_config={"source": None, "standalone": True, "overwrite": False},
    assigns=["token.dep", "token.head", "token.lemma"],
    default_score_weights={"dep_uas": 0.0, "dep_las": 0.0},
)
def make_parser(
    nlp: Language, name: str, source: str | None, standalone: bool, overwrite: bool
) -> Any:
    """The model is that of the pipeline `source`, unless a saved one is loaded."""
    from .pipeline.noun_chunks import noun_chunks
    from .pipeline.parser_component import ParserComponent

    # Here, for Docs that come from a DocBin or from another process.
    nlp.vocab.get_noun_chunks = nlp.vocab.get_noun_chunks or noun_chunks  # type: ignore[assignment]
    return ParserComponent(name, source, standalone, overwrite)


def _new_learner(tagger: Any) -> Any:
    require("Training mcws_tagger (freeze or exclude it to leave it as it is)", "torch", "train")
    from .training.tagger.learner import Learner

    return Learner(tagger)
