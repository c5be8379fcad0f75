"""`python -m spacy_mcws.conversion` runs the project's commands for the converter."""

from ..running import run
from ..training.commands.conversion import app

if __name__ == "__main__":
    run(app)
