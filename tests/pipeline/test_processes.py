import os
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest

TEXTS = [f"第{n}届会议今天在北京大学开幕，代表们继续讨论问题。" * (n % 5 + 1) for n in range(40)]


def run(tmp_path, script, *arguments, **environment):
    (tmp_path / "script.py").write_text(script, encoding="utf-8")
    command = [sys.executable, "script.py", *arguments]
    options = {"capture_output": True, "text": True, "timeout": 180, "cwd": tmp_path}
    result = subprocess.run(command, env=os.environ | environment, **options)
    assert result.returncode == 0, result.stderr
    return result


def test_eight_threads(nlp):
    expected = [nlp.tokenizer.cut(text) for text in TEXTS]
    with ThreadPoolExecutor(8) as pool:
        assert list(pool.map(lambda text: [t.text for t in nlp(text)], TEXTS * 3)) == expected * 3


@pytest.mark.parametrize("engine", ["native", "torch"])
def test_two_processes_after_a_first_call(tmp_path, engine):
    if engine == "torch":
        pytest.importorskip("torch")
    script = f"""
import multiprocessing, sys, spacy

def summary(docs):
    return [([t.text for t in doc], doc._.traditional) for doc in docs]

if __name__ == "__main__":
    nlp = spacy.load("zh_mcws_open", config={{"nlp.tokenizer.engine": sys.argv[1]}})
    nlp.tokenizer.add_words(["继续讨论"], force=True)
    expected = summary(nlp.pipe({TEXTS!r}))
    for method in sorted({{"fork", "spawn"}} & {{*multiprocessing.get_all_start_methods()}}):
        multiprocessing.set_start_method(method, force=True)
        assert summary(nlp.pipe({TEXTS!r}, n_process=2, batch_size=7)) == expected
"""
    run(tmp_path, script, engine, OMP_NUM_THREADS="2")


@pytest.mark.skipif(not hasattr(os, "fork"), reason="needs fork")
def test_a_fork_while_other_threads_make_their_first_cut(tmp_path):
    script = """
import multiprocessing, threading, time
import spacy_mcws.jieba as jieba

jieba.initialize()
for _ in range(2):
    threading.Thread(target=jieba.lcut, args=["我们继续讨论"]).start()
time.sleep(0.005)
with multiprocessing.get_context("fork").Pool(2) as pool:
    assert pool.map(jieba.lcut, ["我们继续讨论"]) == [jieba.lcut("我们继续讨论")]
"""
    run(tmp_path, script, OMP_NUM_THREADS="2", OPENBLAS_NUM_THREADS="2")


def test_loading_is_silent_and_needs_no_network_and_no_writable_folder(tmp_path):
    # Permissions do not bind root, so a hook refuses every write and every connection.
    script = """
import os, sys, spacy

def refuse(event, arguments):
    writes = event == "open" and arguments[2] & (os.O_WRONLY | os.O_RDWR)
    if writes or event in ("os.mkdir", "socket.connect", "socket.getaddrinfo"):
        print("attempted", event, arguments)
        raise PermissionError(event)

sys.addaudithook(refuse)
assert spacy.load("zh_mcws_open")("头发")._.traditional == "頭髮"
"""
    home = tmp_path / "home"
    home.mkdir(mode=0o500)
    result = run(tmp_path, script, HOME=str(home), TMPDIR=str(home), PYTHONDONTWRITEBYTECODE="1")
    assert (result.stdout, result.stderr, list(home.iterdir())) == ("", "", [])


def test_without_torch(tmp_path, root, hide_torch):
    script = """
import pytest, spacy

assert spacy.load("zh_mcws_open").tokenizer.cut("我们继续讨论") == ["我们", "继续", "讨论"]
with pytest.raises(ImportError, match=r"pip install .*train"):
    spacy.load("zh_mcws_open", config={"nlp.tokenizer.engine": "torch"})
with pytest.raises(ImportError, match=r"Training needs torch.*pip install .*train"):
    spacy.util.load_model_from_config(spacy.util.load_config(sys.argv[1]), auto_fill=True)
"""
    run(tmp_path, hide_torch + script, str(root / "configs/pku.cfg"))


def test_other_pipelines_do_not_pay_for_the_plugin(tmp_path):
    script = """
import sys, spacy
spacy.blank("en").add_pipe("sentencizer")
assert "spacy_mcws.registry" in sys.modules
assert "spacy_mcws.pipeline.tokenizer" not in sys.modules
"""
    run(tmp_path, script)
