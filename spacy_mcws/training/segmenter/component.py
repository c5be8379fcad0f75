"""`spacy train` updates only components, so this one trains the tokenizer's model."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path
from typing import Any

import srsly
import torch
from spacy.language import Language
from spacy.pipeline import TrainablePipe
from spacy.tokens import Doc
from spacy.training import Example
from thinc.api import Model, Optimizer, get_torch_default_device

from ...errors import McwsError
from ...evaluation.scores import score
from ...files.formats import Sentence
from ...pipeline.loading import load_pipeline
from ...pipeline.thinc_model import wrap
from ...pipeline.tokenizer import Tokenizer
from ..data.corpora import read_corpora
from ..data.dictionaries import folding_alphabet
from ..kit.checkpoint import digest
from ..kit.device import choose_device
from .batches import GoldBatch
from .embeddings import Embeddings
from .labels import Labels
from .lexicon_words import in_use, mined_words
from .readers import to_batch
from .recipe import Recipe
from .start import new_model, with_embeddings_of
from .trainer import Trainer


class TrainerPipe(TrainablePipe):
    """The tokenizer saves the weights, so this component saves nothing and can be removed.

    Its own optimizer stands in for thinc's, which would update every row of every table, and
    every idle private layer, at each step.
    """

    def __init__(self, nlp: Language, name: str, model: Model, recipe: dict[str, Any]) -> None:
        if not isinstance(nlp.tokenizer, Tokenizer):
            raise McwsError("mcws_trainer needs the tokenizer spacy-mcws.Tokenizer.v1.")
        super().__init__(nlp.vocab, model, name)
        self.tokenizer = nlp.tokenizer
        self._settings = recipe

    def initialize(
        self,
        get_examples: Callable[[], Iterable[Example]],
        *,
        nlp: Language,
        corpus: Path,
        embeddings: Path | None = None,
        word_lists: Path | None = None,
        names: Path | None = None,
        criteria: list[str] | None = None,
        trained: Path | None = None,
        checkpoint: Path | None = None,
        checkpoint_frequency: int = 1000,
        gpu_id: int = -1,
    ) -> None:
        """With no `gpu_id`, it trains on the device that spaCy was told to use."""
        device = choose_device(gpu_id)
        device = get_torch_default_device() if gpu_id < 0 else device
        config, recipe = nlp.config.interpolate(), Recipe(**self._settings)
        corpora = read_corpora(Path(corpus), criteria or ())
        pretrained = (
            Embeddings.empty(folding_alphabet())
            if embeddings is None
            else Embeddings.from_disk(Path(embeddings))
        )
        lists: Any = {} if word_lists is None else srsly.read_json(word_lists)
        if pretrained.bigrams and "wikipedia" in lists:
            common = set(pretrained.bigrams)
            lists["wikipedia"] = in_use(lists["wikipedia"], common, pretrained.alphabet)
        inputs: list[object] = [config["components"], config["corpora"], [c.train for c in corpora]]
        mined = []
        if labelled := config["corpora"]["train"].get("labelled"):
            labels = Labels.from_disk(Path(labelled))
            mined = mined_words(labels, pretrained.alphabet)
            lists["mined"] = list(set().union(*mined))
            inputs.append(labels.levels)
        model = new_model(corpora, pretrained, self.model.attrs["layers"], recipe.seed, lists)
        if trained is not None:
            model = with_embeddings_of(model, load_pipeline(str(trained))[1].segmenter.model)
        known: Any = {} if names is None else srsly.read_json(names)
        trainer = Trainer(model, corpora, recipe, device=device, mined_words=mined, names=known)
        self._trainer, self.model.layers[:] = trainer, [wrap(trainer.network)]
        trainer.network.to(device)  # the shim took it to thinc's device, which needs CuPy
        self._n_steps_seen = 0
        self._loss = torch.zeros((), device=device)
        self._report_frequency = config["training"]["eval_frequency"]
        self._checkpoint, self._checkpoint_frequency = None, checkpoint_frequency
        if checkpoint is not None:
            run = digest([*inputs, known, *model.to_files().values()])
            self._checkpoint = trainer.resume(Path(checkpoint), run)
        self._publish()

    def update(
        self,
        examples: Iterable[Example],
        *,
        drop: float = 0.0,
        sgd: Optimizer | None = None,
        losses: dict[str, float] | None = None,
    ) -> dict[str, float]:
        losses = {} if losses is None else losses
        losses.setdefault(self.name, 0.0)
        if not self._is_replaying():
            for example in examples:
                self._loss += self._trainer.backward(to_batch(example))
        # Reading the loss makes a GPU wait, so it is read only when spaCy prints it.
        if self._n_steps_seen % self._report_frequency == 0:
            losses[self.name] += self._loss.item()
            self._loss.zero_()
        if sgd:
            self.finish_update(sgd)
        return losses

    def finish_update(self, sgd: Optimizer) -> None:
        trainer = self._trainer
        if not self._is_replaying():
            trainer.step()
            if self._checkpoint and trainer.n_steps_done % self._checkpoint_frequency == 0:
                self._checkpoint.save(trainer.n_steps_done)
        self._n_steps_seen += 1
        if self._n_steps_seen == trainer.recipe.n_steps:
            self._publish()
            if self._checkpoint:
                self._checkpoint.remove()

    def score(self, examples: Iterable[Example], **kwargs: Any) -> dict[str, Any]:
        self._publish()
        gold: dict[tuple[str, str], list[Sentence]] = defaultdict(list)
        for batch in map(to_batch, examples):
            if isinstance(batch, GoldBatch):
                gold[batch.corpus, batch.criterion] += batch.sentences
        f1 = {
            name: score(sentences, self.tokenizer.cut_many(map("".join, sentences), by)).f1 / 100
            for (name, by), sentences in gold.items()
        }
        return {"mcws_f": sum(f1.values()) / len(f1), "mcws_f_per_criterion": f1}

    def _is_replaying(self) -> bool:
        """After a resume spaCy's loop starts from 0 again, with batches already learned."""
        return self._n_steps_seen < self._trainer.n_steps_done

    def _publish(self) -> None:
        model = self._trainer.model()
        is_untaught = self.tokenizer.criterion not in ("", *model.criteria)
        self.tokenizer.use_model(model, model.criteria[0] if is_untaught else None)

    def __call__(self, doc: Doc) -> Doc:
        return doc

    def pipe(self, stream: Iterable[Doc], *, batch_size: int = 128) -> Iterator[Doc]:
        return iter(stream)

    def to_disk(self, path: Path, *, exclude: Iterable[str] = ()) -> None:
        pass

    def from_disk(self, path: Path, *, exclude: Iterable[str] = ()) -> "TrainerPipe":
        return self

    def to_bytes(self, *, exclude: Iterable[str] = ()) -> bytes:
        return b""

    def from_bytes(self, data: bytes, *, exclude: Iterable[str] = ()) -> "TrainerPipe":
        return self
