"""Fetching, from git repositories that the tests make and serve on loopback."""

import io
import json
import os
import re
import shutil
import subprocess
import sys
import threading
import zipfile
import zlib
from dataclasses import replace
from http.server import BaseHTTPRequestHandler, HTTPServer

import pytest
import srsly

from spacy_mcws.errors import McwsError
from spacy_mcws.files.lines import read_lines
from spacy_mcws.training.data import extraction
from spacy_mcws.training.data.download import fetch
from spacy_mcws.training.data.manifest import DataSource, Fetch, Manifest
from spacy_mcws.training.data.repository import Repository, blob_sha1

pytestmark = pytest.mark.skipif(not shutil.which("git"), reason="needs git")

PROSE = "今天我们在图书馆讨论问题。"


def git(folder, *arguments):
    author = ["-c", "user.name=test", "-c", "user.email=test@example.invalid"]
    command = ["git", *author, "-c", "core.autocrlf=false", *arguments]
    return subprocess.run(command, cwd=folder, check=True, capture_output=True).stdout.decode()


class GitHandler(BaseHTTPRequestHandler):
    def do_GET(self):
        self.server.n_requests += 1
        path, _, query = self.path.partition("?")
        environment = os.environ | {
            "GIT_PROJECT_ROOT": str(self.server.root),
            "GIT_HTTP_EXPORT_ALL": "1",
            "GIT_PROTOCOL": self.headers.get("Git-Protocol", ""),
            "HTTP_CONTENT_ENCODING": self.headers.get("Content-Encoding", ""),
            "CONTENT_TYPE": self.headers.get("Content-Type", ""),
            "REQUEST_METHOD": self.command,
            "PATH_INFO": path,
            "QUERY_STRING": query,
        }
        body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
        command = ["git", "http-backend"]
        reply = subprocess.run(command, input=body, env=environment, capture_output=True).stdout
        self.send_response(404 if reply.startswith(b"Status: 404") else 200)
        self.flush_headers()
        self.wfile.write(reply)

    do_POST = do_GET

    def log_message(self, *_):
        pass


@pytest.fixture
def server(tmp_path, monkeypatch):
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    server = HTTPServer(("127.0.0.1", 0), GitHandler)
    server.root, server.n_requests = tmp_path / "server", 0
    threading.Thread(target=server.serve_forever, kwargs={"poll_interval": 0.01}).start()
    yield server
    server.shutdown()
    server.server_close()


@pytest.fixture
def publish(server):
    """Commits files to a repository on the server, and returns the fields that pin them."""

    def publish(files, name="corpus"):
        folder = server.root / name
        for path, content in files.items():
            (folder / path).parent.mkdir(parents=True, exist_ok=True)
            (folder / path).write_bytes(content.encode())
        git(folder, "init")
        git(folder, "config", "uploadpack.allowFilter", "true")
        git(folder, "add", ".")
        git(folder, "commit", "-m", "files")
        url = f"http://127.0.0.1:{server.server_port}/{name}"
        return {"repository": url, "commit": git(folder, "rev-parse", "HEAD").strip()}

    return publish


@pytest.fixture(scope="module")
def manifest(root):
    return Manifest.read(root / "assets/sources.yml")


@pytest.fixture
def fetch_as(manifest, publish, tmp_path):
    """Runs a real source's recipe on these files, and returns the lines of each file written."""

    def fetch_as(name, files):
        source = replace(manifest.sources[name], **publish(files))
        fetch(Manifest(manifest.path, [source]), tmp_path / "data")
        [found] = manifest.find(tmp_path / "data", [name], commercial=False).values()
        paths = found.iterdir() if found.is_dir() else [found]
        return {path.name: list(read_lines(path)) for path in paths}

    return fetch_as


def mine(pin, name="corpora/mine", **recipe):
    recipe = recipe or {"format": "word_tag", "parts": {"train": ["gold"]}}
    return DataSource(name, "me", "MIT", fetch=Fetch(**recipe), **pin)


def test_the_checksum_is_that_of_git():
    assert blob_sha1(b"hello\n") == "ce013625030ba8dba906f756967f9e9ca394464a"


def test_the_pinned_commit_is_fetched_once(publish, server, tmp_path, monkeypatch):
    pin = publish({"gold": "\ufeff今天_NT 好_VA\r\n"})
    publish({"gold": "后来_AD\n"})
    monkeypatch.setenv("GIT_DEFAULT_HASH", "sha256")
    manifest = Manifest(tmp_path / "sources.yml", [mine(pin)])
    for is_cached in (False, True):
        server.n_requests = 0
        fetch(manifest, tmp_path)
        assert (server.n_requests == 0) == is_cached
        assert (tmp_path / "corpora/mine/train.txt").read_bytes() == "今天 好\n".encode()
        shutil.rmtree(tmp_path / "corpora")


def test_only_the_files_asked_for_are_downloaded_and_all_at_once(publish, server, tmp_path):
    files = {f"文本/{n} .txt": f"{n}\n" * n for n in range(60)}
    pin = publish(files | {"film": "large"})
    repository = Repository(pin["repository"], pin["commit"], tmp_path)
    listed = repository.files()
    film = listed.pop("film")
    assert {path: content.decode() for path, content in repository.read(listed)} == files
    assert server.n_requests < 10
    cache = tmp_path / pin["commit"]
    objects = git(
        tmp_path, f"--git-dir={cache}", "rev-list", "--objects", "--missing=print", "--all"
    )
    assert f"?{film}" in objects


def test_a_damaged_cache_is_not_used(publish, tmp_path):
    pin = publish({"gold": "今天_NT\n"})
    repository = Repository(pin["repository"], pin["commit"], tmp_path / "downloads")
    blob, other = repository.files()["gold"], "明天_NT\n".encode()
    path = tmp_path / "downloads" / pin["commit"] / "objects" / blob[:2] / blob[2:]
    path.parent.mkdir()
    path.write_bytes(zlib.compress(b"blob %d\0%b" % (len(other), other)))
    with pytest.raises(McwsError, match=r"corpora/mine.*(wrong checksum for gold|hash mismatch)"):
        fetch(Manifest(tmp_path, [mine(pin)]), tmp_path)
    assert not (tmp_path / "corpora").exists()


def test_failures_are_named_and_stop_no_other_source(publish, tmp_path):
    pin = publish({"gold": "今天_NT\n", "english": "Nothing else.\n"})
    causes = {
        "not found": mine(
            pin | {"repository": pin["repository"] + "-gone", "commit": "e" * 40}, "a"
        ),
        "f" * 40: mine(pin | {"commit": "f" * 40}, "b"),
        "no file matches moved": mine(pin, "c", format="lines", paths=["gold", "moved"]),
        "leaves the text empty": mine(pin, "d", format="lines", paths=["english"]),
        "Expecting value": mine(pin, "e", format="json", paths=["english"]),
        "Unknown format": mine(pin, "f", format="pdf", paths=["english"]),
    }
    with pytest.raises(McwsError) as error:
        fetch(Manifest(tmp_path, [*causes.values(), mine(pin)]), tmp_path / "data")
    for line, (cause, source) in zip(str(error.value).split("\n"), causes.items(), strict=False):
        assert line.startswith(f"Could not fetch {source.name} from") and cause in line
    assert str(error.value).count("Could not fetch") == len(causes)
    assert sorted(path.name for path in (tmp_path / "data").iterdir()) == ["corpora", "downloads"]


def test_what_cannot_be_fetched_is_named(publish, tmp_path, capsys):
    sources = [
        mine(publish({"gold": "今天_NT\n"})),
        DataSource("text/by_hand", "me", "MIT"),
        DataSource("text/installed", "me", "MIT", supplied_by="pip"),
    ]
    fetch(Manifest(tmp_path / "sources.yml", sources), tmp_path, ["text/*"])
    said = capsys.readouterr().out
    assert "Not fetched" in said and said.split()[-1] == "text/by_hand" and "installed" not in said
    assert not (tmp_path / "corpora").exists()


def test_a_failure_stops_the_workflow(publish, root, tmp_path):
    recipe = {"format": "words", "parts": {"train": ["absent"]}}
    entry = {"credit": "me", "license": "MIT", "fetch": recipe, **publish({"gold": "好\n"})}
    (tmp_path / "assets").mkdir()
    srsly.write_yaml(tmp_path / "assets/sources.yml", {"corpora/mine": entry})
    shutil.copy(root / "project.yml", tmp_path)
    shutil.copytree(root / "configs", tmp_path / "configs")
    command = [sys.executable, "-m", "spacy", "project", "run", "fetch", tmp_path]
    result = subprocess.run(command, capture_output=True, text=True)
    assert result.returncode != 0
    assert "corpora/mine" in result.stderr and "absent" in result.stderr
    assert "Traceback" not in result.stderr


def conllu(sent_ids):
    return "".join(f"# sent_id = {n}\n1\t句\t_\n2\t{n}\t_\n\n" for n in sent_ids)


def test_gcdt_comes_without_its_non_commercial_part(fetch_as):
    files = {
        f"data/tokenized/{part}/gcdt_{genre}_x.txt": f"{part} {genre}\n"
        for part in ("train", "dev", "test", "double")
        for genre in ("news", "whow")
    }
    expected = {f"{part}.txt": [f"{part} news"] for part in ("train", "dev", "test")}
    assert fetch_as("open-corpora/gcdt", files) == expected


def test_ud_hk_is_split_by_document(fetch_as):
    parts = fetch_as("open-corpora/ud_hk", {"zh_hk-ud-test.conllu": conllu(range(1, 1005))})
    assert parts["dev.txt"] == [f"句 {n}" for n in range(411, 548)]
    assert parts["test.txt"] == [f"句 {n}" for n in range(548, 651)]
    assert len(parts["train.txt"]) == 764


def test_ud_cfl_is_split_by_essay(fetch_as):
    ids = {"train": "CFL_A_11-1_ori", "dev": "CFL_A_1-11_ori", "test": "CFL_Y_1-2_ori"}
    parts = fetch_as("open-corpora/ud_cfl", {"zh_cfl-ud-test.conllu": conllu(ids.values())})
    assert parts == {f"{part}.txt": [f"句 {sent_id}"] for part, sent_id in ids.items()}


def test_entities_become_spans_of_the_text(fetch_as):
    rows = [
        "# text = 王芳在北京大学",
        "1\t王芳\tB-PER",
        "2\t在\tO",
        "3\t北京\tB-ORG",
        "4\t大学\tI-ORG",
    ]
    files = {f"zh_gsdsimp-ud-{part}.iob2": "\n".join(rows) for part in ("train", "dev", "test")}
    [line] = fetch_as("entities/uner_gsdsimp", files)["train.jsonl"]
    assert json.loads(line) == {
        "text": "王芳在北京大学",
        "entities": [[0, 2, "PER"], [3, 7, "ORG"]],
    }


def test_no_file_of_hkcancor_is_in_two_parts(fetch_as, manifest):
    turn = (
        "<sent_head>\nA:\n</sent_head>\n<sent_tag>\n\t食飯/v/sik6faan6/\n\t{}/xn/x/\n</sent_tag>\n"
    )
    parts = manifest.sources["open-corpora/hkcancor"].fetch.parts
    files = {path: turn.format(part) for part in ("dev", "test") for path in parts[part]}
    files["data/utf8/FC-001_v2"] = turn.format("Hong Kong")
    assert fetch_as("open-corpora/hkcancor", files) == {
        "train.txt": ["食飯 Hong Kong"],
        "dev.txt": ["食飯 dev"] * 6,
        "test.txt": ["食飯 test"] * 5,
    }
    assert fetch_as("tags/hkcancor", files | {"README": "Tags too."}) == {
        "train.txt": ["食飯/v Hong/xn Kong/xn"],
        "dev.txt": ["食飯/v dev/xn"] * 6,
    }


@pytest.mark.parametrize(
    ("name", "files", "expected"),
    [
        (
            "lexicons/thuocl_it",
            {"data/THUOCL_IT.txt": "\ufeff数组 \t 9\rC++编程\t8\r\n\n"},
            ["数组", "C++编程"],
        ),
        ("lexicons/zhwiki_titles", {"dict/zhwiki/main/001.txt": "山水\n山水画历史\n"}, ["山水"]),
        (
            "lexicons/cn_divisions",
            {f"dist/{n}.csv": 'code,name\n11,"北京市"\n' for n in ("provinces", "cities", "areas")},
            ["北京市"],
        ),
        (
            "simplified/open/cn_tatoeba",
            {"cmn-eng/cmn.txt": f"Today.\t{PROSE}\tCC\nToday.\t今天我們在圖書館。\tCC\n"},
            [PROSE],
        ),
        (
            "simplified/open/cn_laws_national",
            {
                "民法/一.md": PROSE,
                "案例/二.md": "这是另外一个来源。",
                "README.md": "这不是法律条文。",
            },
            [PROSE],
        ),
    ],
)
def test_text_and_word_lists_take_the_layout_of_a_data_folder(fetch_as, name, files, expected):
    assert fetch_as(name, files) == {f"{name.rsplit('/', 1)[1]}.txt.xz": expected}


def zipped(content):
    with zipfile.ZipFile(buffer := io.BytesIO(), "w") as archive:
        archive.writestr("a.json", content)
        archive.writestr("__MACOSX/._a.json", b"\0")
    return buffer.getvalue()


OTHER = "这句话不应该留下来。"
NESTED = json.dumps({"data": [{"text": [PROSE], "title": OTHER}]})
MARKDOWN = (
    f"---\ntitle: {OTHER}\n---\n# 标题\n\n<!-- {OTHER} -->\n\n```\n{OTHER}\n```\n\n"
    "- 今天**我们**在[图书馆](https://example.invalid)讨论`问题`。\n  - In English, 一点点的中文\n"
)


@pytest.mark.parametrize(
    ("format", "path", "content"),
    [
        ("lines", "a", f"{PROSE}\r\n\r\n{PROSE}\n主席：\n{OTHER}".encode()[:-1]),
        ("markdown", "a.md", MARKDOWN.encode()),
        ("json", "a.json", NESTED.encode()),
        ("json", "a.zip", zipped(NESTED)),
        ("jsonl", "a", f"{NESTED}\n\n{NESTED}\n".encode()),
        ("po", "a.po", f'msgid "{OTHER}"\nmsgstr ""\n"{PROSE[:4]}"\n"{PROSE[4:]}"\n'.encode()),
    ],
    ids=["lines", "markdown", "json", "zip", "jsonl", "po"],
)
def test_only_the_prose_is_kept(format, path, content):
    if format == "po":
        pytest.importorskip("polib")
    assert extraction.lines([(path, content)], Fetch(format, keys=("text",))) == [PROSE]


def test_every_open_source_has_a_way_to_get_it(manifest):
    for source in manifest.sources.values():
        if source.commercial or source.name.startswith("corpora/"):
            # docs/terms.md says that these two kinds have none yet.
            is_left = source.name.startswith(("translations/", "sentences/"))
            assert source.fetch or source.supplied_by or is_left, source.name
        if recipe := source.fetch:
            formats = (
                (*extraction.CORPUS_FORMATS, "iob2") if recipe.parts else extraction.TEXT_FORMATS
            )
            assert recipe.format in formats and bool(recipe.parts) != bool(recipe.paths)
            assert bool(recipe.parts) == bool(re.search("(corpora|entities|tags)/", source.name))
            assert bool(recipe.keys) == recipe.format.startswith("json")


def test_real_corpus_files_give_the_lines_of_the_data_folder(manifest, shared):
    recipe, content = manifest.sources["corpora/zx"].fetch, shared / "formats/zx.wordpos"
    got = [
        " ".join(words) for _, words in extraction.sentences("", content.read_bytes(), recipe, "")
    ]
    known = {line for path in shared.glob("corpora/zx/*.txt") for line in read_lines(path)}
    assert got and set(got) <= known
