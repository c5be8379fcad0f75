"""Finding the files of a trained pipeline without loading it."""

from pathlib import Path

from spacy import util

from ..errors import McwsError

DEFAULT_SOURCE = "zh_mcws_pku"
NORMALIZER_FOLDER = "normalizer"  # inside the tokenizer's


def tokenizer_folder(source: str | Path) -> Path:
    """`source` is what `spacy.load` takes: an installed package's name, or a folder."""
    if isinstance(source, str) and util.is_package(source):
        package = util.get_package_path(source)
        meta = util.get_model_meta(package)
        return package / f"{meta['lang']}_{meta['name']}-{meta['version']}" / "tokenizer"
    if (Path(source) / "config.cfg").is_file():
        return Path(source) / "tokenizer"
    raise McwsError(
        f"{str(source)!r} is neither an installed pipeline nor a pipeline's folder. In a checkout "
        f"of spacy-mcws, `pip install ./pipelines/{DEFAULT_SOURCE}` installs the trained one."
    )
