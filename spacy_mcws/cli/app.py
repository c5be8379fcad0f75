"""The command `mcws`. Each command imports what is slow only when it runs."""

from ..running import new_app, run
from .adapt import adapt
from .compare import compare
from .convert import convert
from .evaluate import evaluate
from .keywords import keywords
from .segment import segment
from .sentences import sentences
from .tag import tag

app = new_app("Chinese words, tags, names, sentences and keywords, and script conversion.")
for command in (segment, tag, sentences, keywords, convert, compare, evaluate, adapt):
    app.command()(command)


def main() -> None:
    run(app)
