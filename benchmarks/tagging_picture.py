"""The README's picture: one sentence's tags and entities, as displaCy draws them."""

from pathlib import Path

import spacy
import typer
from spacy import displacy

TEXT = "张伟明天从上海出发，去北京大学开会。"
# displaCy draws entities in HTML, and a README shows only images.
PICTURE = """<svg xmlns="http://www.w3.org/2000/svg" width="920" height="112">
<rect width="100%" height="100%" rx="6" fill="white"/>
<foreignObject x="12" y="12" width="900" height="100">
<div xmlns="http://www.w3.org/1999/xhtml" lang="zh" style="font: 16px sans-serif; color: black">
{}
</div>
</foreignObject>
</svg>
"""


def main(out: Path) -> None:
    """Write tagging.svg to the folder OUT."""
    doc = spacy.load("zh_mcws_open")(TEXT)
    words = [{"start": t.idx, "end": t.idx + len(t), "label": t.pos_} for t in doc]
    rows = [
        displacy.render({"text": TEXT, "ents": words}, "ent", manual=True, minify=True),
        displacy.render(doc, "ent", minify=True),
    ]
    (out / "tagging.svg").write_text(PICTURE.format("\n".join(rows)), "utf-8")


if __name__ == "__main__":
    typer.run(main)
