"""Under `mcws run`, each module in this folder gives up its name to ours."""

import sys
from importlib import import_module
from importlib.util import find_spec


def give_way(name: str, ours: str) -> None:
    if name == "__main__":
        sys.exit(f"Error: our {ours} has no command line. Use mcws segment or mcws convert.")
    if find_spec("spacy_mcws") is None:
        # Not an ImportError, which many programs catch, and then skip their Chinese.
        raise RuntimeError(f"mcws run: {sys.executable} lacks spacy-mcws. Install it there.")
    install = getattr(import_module(f"spacy_mcws.{ours}"), f"install_as_{ours}")
    del sys.modules[name]
    install()
