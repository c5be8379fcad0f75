"""The command `mcws`. Each command imports what is slow only when it runs."""

from ..running import new_app, run
from .adapt import adapt
from .compare import compare
from .convert import convert
from .evaluate import evaluate
from .segment import segment

app = new_app("Chinese word segmentation by the criterion you choose, and script conversion.")
for command in (segment, convert, compare, evaluate, adapt):
    app.command()(command)


def main() -> None:
    run(app)
