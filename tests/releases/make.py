"""Saves a tiny pipeline with the release that is installed, and notes what that reads with it.

Usage: python make.py FOLDER, in an environment with 0.1, 0.2 or 0.3 and torch. The networks learn
SENTENCES by heart, so that none of their answers is a near thing.
"""

import json
import sys
from importlib import import_module
from importlib.metadata import version
from itertools import accumulate
from pathlib import Path
from types import SimpleNamespace

import numpy as np
import spacy
import srsly
import torch
from spacy.tokens import DocBin

RELEASE = int(version("spacy-mcws").split(".")[1])
# A hyphen is a boundary under the criterion pku alone.
SENTENCES = [
    "王-小明/NR 买/VV 了/AS 岚小桔/NN 饮料/NN 。/PU",
    "他/PN 站/VV 在/P 舞台/NN 中央/NN ；/PU 灯/NN 很/AD 亮/VA 。/PU",
    "这里/PN 的/DEG 软件/NN 计划/VV 明年/NT 发布/VV 。/PU 工单/NN 在/P 北京/NR 。/PU",
    "我们/PN 去/VV 图书馆/NN 和/CC 云栖/NR 谷/NN",
]
ENTITIES = {"王小明": "PERSON", "北京": "GPE", "明年": "DATE"}
TAIWAN = dict(
    zip("买岚饮灯这里软计划发单们图书馆云栖", "買嵐飲燈這裡軟計劃發單們圖書館雲棲", strict=True)
)
TAGGED = [[item.replace("-", "").split("/") for item in line.split()] for line in SENTENCES]
TEXTS = ["".join(word for word, _ in pairs) for pairs in TAGGED]


def of_release(*modules):
    """The names in these modules, each of which has one path in 0.1 and another after."""
    paths = [each.split()[0 if RELEASE == 1 else -1] for each in modules]
    found = [vars(import_module(f"spacy_mcws.{path}")) for path in paths]
    return SimpleNamespace(**{name: value for names in found for name, value in names.items()})


old = of_release(
    *("text.alphabet", "text.lexicon", "text.vocabulary", "network.batch", "conversion.layout"),
    *("network.model network.network", "model model.saved", "storage files.storage"),
)


def vocabulary():
    pairs = np.array(sorted((ord(t), ord(s)) for s, t in TAIWAN.items()), np.uint32)
    alphabet = old.Alphabet(pairs, pairs)
    bigrams = sorted({text[at : at + 2] for text in TEXTS for at in range(len(text) - 1)})
    words = [(["舞台", "图书馆"], 3), (["软件", "饮料"], old.criterion_bit(1))]
    chars = np.array(sorted(map(ord, set("".join(TEXTS)))), np.uint32)
    table = old.word_table(words, alphabet.keys)
    return old.Vocabulary(alphabet, chars, old.bigram_table(bigrams), table)


def network(words, **shape):
    sizes = {"n_chars": words.featurizer.n_chars, "n_bigrams": words.featurizer.n_bigrams}
    widths = {"char_width": 8, "bigram_width": 4, "lexicon_width": 4, "private_width": 8}
    return old.Network(old.Architecture(**sizes, **widths, **shape))


def fit(net, features, loss):
    batch = old.Batch.of(features, torch.device("cpu"))
    net.embed.chars.sparse = net.embed.bigrams.sparse = False
    optimizer = torch.optim.Adam(net.parameters(), 0.02)
    for _ in range(600):
        optimizer.zero_grad()
        loss(net(batch, range(len(net.heads)))[:, batch.mask]).backward()
        optimizer.step()
    return net.to_weights()


def places(words):
    """2 for a character that begins a word, plus 1 for one that ends it."""
    return [2 * (at == 0) + (at == len(word) - 1) for word in words for at in range(len(word))]


def segmenter(words):
    shape = {"variant": "crossed", "criteria": ("ctb", "pku"), "n_shared_criteria": 2}
    items = [item.split("/")[0] for line in SENTENCES for item in line.split()]
    cuts = [w.replace("-", "") for w in items], [p for w in items for p in w.split("-")]
    gold = torch.tensor(list(map(places, cuts))).flatten()
    weights = fit(
        network(words, shared_width=8, **shape),
        list(map(words.featurizer, TEXTS)),
        lambda scores: torch.nn.functional.cross_entropy(scores.flatten(0, 1), gold),
    )
    return old.Model(words, weights).to_files()


def tagger(words):
    from spacy_mcws.tagging.idf import Idf
    from spacy_mcws.tagging.labels import KINDS, TAGS
    from spacy_mcws.tagging.tagger import Tagger

    shape = {"variant": "stacked-bilstm", "criteria": ("words",), "n_shared_criteria": 0}
    net = network(words, shared_width=0, **shape)
    net.head(0).scorer = torch.nn.Linear(16, len(TAGS) + 4 * len(KINDS))
    features, tags, entities = list(map(words.featurizer, TEXTS)), [], []
    for (_, _, matches), pairs in zip(features, TAGGED, strict=True):
        ends = accumulate(len(word) for word, _ in pairs)
        for (word, tag), end in zip(pairs, ends, strict=True):
            matches[end - len(word), 0] |= old.criterion_bit(0)
            matches[end - 1, 1] |= old.criterion_bit(0)
            tags += [TAGS.index(tag)] * len(word)
            first = 1 + 4 * KINDS.index(ENTITIES[word]) if word in ENTITIES else 0
            entities += [first and first + (1, 2, 0, 3)[place] for place in places([word])]

    def loss(scores):
        with_outside = torch.nn.functional.pad(scores[0, :, len(TAGS) :], (1, 0))
        pairs = (scores[0, :, : len(TAGS)], tags), (with_outside, entities)
        return sum(torch.nn.functional.cross_entropy(s, torch.tensor(gold)) for s, gold in pairs)

    return {
        "tagger.safetensors": Tagger.from_model(old.Model(words, fit(net, features, loss))).data,
        "idf.safetensors": Idf.build({"饮料": 9.0, "软件": 2.0}, 5.0, words.alphabet).to_bytes(),
    }


def converter():
    """发 has two forms, of which the network takes the second."""
    arrays, chars = old.blank_arrays(), sorted(TAIWAN, key=lambda char: char != "发")
    rows = [(ord(char), ord(char), 1, group, 0) for group, char in enumerate(chars, 1)]
    forms = np.zeros((len(chars) + 1, 2, 6), np.uint32)
    forms[1:, :, 0] = [(ord(TAIWAN[c]), ord(TAIWAN[c].replace("裡", "裏"))) for c in chars]
    forms[1, :, :2] = ord("髮"), ord("發")
    output = np.zeros((2, 2, 6, 129), np.float16)
    output[1, :, 1, -1], arrays["network_margin"][0] = 9, 4
    arrays |= {"characters": np.array(rows, np.uint32), "forms": forms, "output_weights": output}
    files = {"converter.safetensors": old.pack("converter", 1, arrays, {}), "phrases.json": b"{}"}
    return files | ({"regional.json": json.dumps(regional()).encode()} if RELEASE > 1 else {})


def regional():
    regions = ("tw", "hk", "cn")[:RELEASE]
    tables = {
        "version": RELEASE - 1,
        "common_forms": {"tw": {"臺": "台"}, "hk": {}},
        "computing": {"软件": 2.0},
        "in_doubt": "",
        "simplified": {t: s for s, t in TAIWAN.items()} | {"裏": "里", "體": "体"},
        "simplified_only": "".join(TAIWAN).replace("里", ""),
        "simplified_phrases": {},
        "stands_for": {},
        "thresholds": {region: {} for region in regions},
        "variant_words": {},
        "vocabulary": {r: {"饮料": "飲品"} if r == "hk" else {} for r in regions},
    }
    more = {"compounding": {region: [] for region in regions}, "surnames": "王"}
    return tables | (more | {"contextual": {}, "contextual_weights": {}} if RELEASE > 2 else {})


def summary(doc):
    return {
        "original": doc._.original,
        "traditional": doc._.traditional,
        "words": [token.text for token in doc],
        "tags": [f"{token.tag_} {token.pos_}" for token in doc if token.tag],
        "starts": [token.i for token in doc if token.is_sent_start],
        "ents": [f"{entity.text} {entity.label_}" for entity in doc.ents],
    }


def main(out):
    torch.manual_seed(0)
    block = {"@tokenizers": "spacy-mcws.Tokenizer.v1", "criterion": "ctb"}
    config = {"tokenizer": block | {"normalizer": {"region": "hk"}}}
    config["after_creation"] = {"@callbacks": "spacy-mcws.Batching.v1"}
    nlp, words = spacy.blank("zh", config={"nlp": config}), vocabulary()
    tokenizer, folder = nlp.tokenizer, out / "pipeline"
    folder.mkdir(parents=True)
    nlp.to_disk(folder)
    old.write_files(folder / "tokenizer", segmenter(words))
    old.write_files(folder / "tokenizer/normalizer", converter())
    tokenizer.from_disk(folder / "tokenizer")
    tokenizer.add_words(["台中"], force=True)
    tokenizer.add_words(["和服"], force=False)
    tokenizer.normalizer.add_phrases({"计划": "計畫"})
    if RELEASE == 1:
        nlp.add_pipe("mcws_normalizer", config={"region": "hk"}).normalizer.add_phrases(
            {"计划": "計畫"}
        )
    else:
        tokenizer.add_words(["云栖谷"])
        tokenizer.add_special_case("图书馆", [{"ORTH": "图书"}, {"ORTH": "馆"}])
        tokenizer.add_patterns(["买了"])
        tokenizer.normalizer.add_glossary({"工单": "案件"})
    nlp.add_pipe("entity_ruler").add_patterns([{"label": "BRAND", "pattern": "岚小桔"}])
    if RELEASE > 2:
        tokenizer.add_words(["软件"], tag="nz")
        nlp.add_pipe("mcws_senter")
        nlp.add_pipe("mcws_tagger").from_bytes(srsly.msgpack_dumps(tagger(words)))
    nlp.to_disk(folder)

    docs = list(spacy.load(folder).pipe(TEXTS))
    DocBin(docs=docs, store_user_data=True).to_disk(out / "docs.spacy")
    lines = [json.dumps(summary(doc), ensure_ascii=False) + "\n" for doc in docs]
    (out / "docs.jsonl").write_text("".join(lines), "utf-8")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
