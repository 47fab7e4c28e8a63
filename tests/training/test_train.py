import json
import os
import shutil
import subprocess
import sys

import numpy as np
import pytest

from linkd.library.corrections import Correction, Corrections
from linkd.library.home import home
from linkd.library.store import Store
from linkd.linking.linker import Linker
from linkd.linking.model import FILE
from linkd.linking.ranker import filled
from linkd.training.baselines import METHODS
from linkd.training.corpus import GUPTA, read_corpus
from linkd.training.examples import split
from linkd.training.likelihood import Likelihood
from linkd.training.trees import as_arrays, boost
from tests.training.conftest import MATCH, MENTIONS, REPORT


def test_the_2011_layout_gives_the_tagged_spans_and_their_balls(invented_data):
    document = next(d for d in read_corpus(invented_data, None, []) if d.group == GUPTA)
    read = [(document.text[m.start : m.end], m.subclass, list(m.balls)) for m in document.labels]
    assert read == MENTIONS


def test_the_real_corpus_is_read_whole_and_split_by_match(shared_data, pytestconfig):
    labels = pytestconfig.rootpath / "labels"
    documents = read_corpus(shared_data, labels, [])
    assert sum(len(d.labels) for d in documents if d.group == GUPTA) >= 2000
    ours = [document for document in documents if document.group.startswith("ours")]
    assert len(ours) == len(list(labels.glob("*.json")))
    for document in ours:
        known = {d.id for d in document.match.deliveries}
        assert all(
            known.issuperset(m.balls) and m.end <= len(document.text) for m in document.labels
        )
    placed = {(d.match.id, fold) for d, fold in zip(documents, split(documents, 4), strict=True)}
    assert len(placed) == len({document.match.id for document in documents})


def test_training_is_reproducible_and_learns_its_labels(invented_data, tmp_path):
    for seed in ("1", "2"):
        command = [sys.executable, "-m", "linkd", "train", invented_data, "--out", tmp_path / seed]
        subprocess.run(command, check=True, env=os.environ | {"PYTHONHASHSEED": seed})
    assert (tmp_path / "1" / FILE).read_bytes() == (tmp_path / "2" / FILE).read_bytes()
    linker = Linker.load(tmp_path / "1")
    for phrase, _, balls in MENTIONS:
        start = REPORT.index(phrase)
        assert list(linker.link(MATCH, REPORT, start, start + len(phrase)).best.balls) == balls


def test_evaluate_has_a_row_for_each_method_beside_the_printed_figures(invented_data, linkd_cli):
    result = linkd_cli("evaluate", invented_data, "--folds", 2, "--json", "--errors")
    tables = json.loads(result.stdout)
    methods = tables["The paper's methods on 2011"]
    assert list(methods) == [*METHODS, "linkd"]
    assert methods["+ minScoreReciprocalDiff"]["printed_r1"] == 0.477
    assert methods["Slot-based"]["f1"] > methods["Jaccard"]["f1"]
    assert tables["Sub-classes, 2011"]["single OUT"]["mentions"] == 6
    assert "Errors" in tables


def test_a_folder_without_reports_is_refused(tmp_path, linkd_cli):
    result = linkd_cli("train", tmp_path, "--out", tmp_path / "model")
    assert result.exit_code == 1
    assert "has no wc2011/ or labelled/ reports" in result.stderr
    assert not (tmp_path / "model").exists()


@pytest.mark.parametrize(
    ("labels", "cause"),
    [
        ("[]", "No label names a ball"),
        ('[{"start": 0}]', "report.mentions.json is no list of mentions"),
        ('[{"start": 0, "end": 99999, "kind": "none"}]', "a mention outside its report"),
    ],
)
def test_unusable_labels_are_refused(invented_data, tmp_path, linkd_cli, labels, cause):
    match = shutil.copytree(invented_data / "labelled" / "903", tmp_path / "labelled" / "903")
    (match / "report.mentions.json").write_text(labels)
    result = linkd_cli("train", tmp_path, "--out", tmp_path / "model")
    assert (result.exit_code, cause in result.stderr) == (1, True)
    assert not (tmp_path / "model" / FILE).exists()


def test_reports_and_labels_saved_on_windows_keep_their_offsets(invented_data, tmp_path):
    copy = shutil.copytree(invented_data, tmp_path / "data")
    for path in (*copy.rglob("*.txt"), *copy.rglob("*.tsv"), *copy.rglob("*.mentions.json")):
        path.write_text(path.read_text("utf-8"), "utf-8-sig", newline="\r\n")
    assert read_corpus(copy, None, []) == read_corpus(invented_data, None, [])


def test_training_reads_a_readers_corrections(invented_data, tmp_path, linkd_cli):
    text, ball = "Then came\r\nthe very first ball.", MATCH.deliveries[0].id
    with Store() as store:
        store.add([MATCH])
    correction = Correction(text.index("the"), len(text) - 1, "single", None, "", (ball,))
    Corrections(home()).remember(MATCH, text, correction)
    linkd_cli("corrections", tmp_path / "mine")
    document = read_corpus(invented_data, None, [tmp_path / "mine"])[-1]
    read = [(document.text[m.start : m.end], m.balls) for m in document.labels]
    assert read == [("the very first ball", (ball,))]
    result = linkd_cli(
        "train", invented_data, "--corrections", tmp_path / "mine", "--out", tmp_path
    )
    assert (result.exit_code, "in 5 reports" in result.stderr) == (0, True)


def test_trees_as_arrays_score_as_lightgbm_does():
    random = np.random.default_rng(0)
    features = random.normal(size=(1500, 6)).astype(np.float32)
    best = (features[:, 0] * features[:, 1] + features[:, 2]).reshape(-1, 5).argmax(axis=1)
    features[random.random(features.shape) < 0.1] = np.nan
    booster = boost(Likelihood(np.full(300, 5), np.eye(5)[best].ravel()), features)
    expected = booster.predict(filled(features))
    assert expected.std() > 0.5
    np.testing.assert_allclose(as_arrays(booster).scores(features), expected, atol=1e-4)
