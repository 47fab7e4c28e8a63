import json

import numpy as np
import pytest

from linkd.football.corrections import add_correction
from linkd.football.learned.models import Models
from linkd.football.learned.trap import trap_features
from linkd.football.recognise import recognise
from linkd.football.relabel import Receiver, Relabeller, Role, Trap
from linkd.football.study import examples, train
from linkd.football.study.method import folds_by_group, folds_in_order, paper_rows


@pytest.fixture
def quickly(monkeypatch, models, broadcast):
    """Skips the two slow steps, on which corrections have no bearing."""
    read = examples.read_tracking
    monkeypatch.setattr(train, "fit_position", lambda *_: models.by_position)
    monkeypatch.setattr(
        examples, "read_tracking", lambda path: broadcast if "2417" in path.name else read(path)
    )


@pytest.fixture
def study(linkd_cli, football_data, quickly):
    def run(name):
        result = linkd_cli("football", "evaluate", name, football_data, "--json")
        return [table["rows"] for table in json.loads(result.stdout)]

    return run


def test_resampling_leaks_nothing_into_the_test_folds():
    random = np.random.default_rng(0)
    noise, labels = random.normal(size=(300, 2)), np.arange(300) % 2 == 0
    rows = paper_rows(noise, labels, folds_in_order(300), ["1,2"], balance=True)
    assert len(rows) == 3
    assert all(row.figures["low"] < row.figures["error"] > 0.4 for row in rows)


def test_a_group_stays_in_one_fold():
    folds = folds_by_group([*range(25), *range(25)])
    assert (folds[:25] == folds[25:]).all()
    assert len(set(folds)) == 10


def test_passes_agree_with_independent_records(study):
    [rows] = study("passes")
    assert [row["figures"]["F1"] >= 0.85 for row in rows] == [True, True]


@pytest.mark.parametrize("name", ["role", "flight", "trap"])
def test_our_model_is_near_or_beyond_the_best_of_the_papers(study, name):
    rows = study(name)[0]
    ours = next(row["figures"] for row in rows if row["figures"]["learner"] == "ours")
    assert ours["error"] <= min(row["figures"]["error"] for row in rows) + 0.02
    assert ours["error"] < 0.2


def test_the_offsides_are_listed(study):
    [rows] = study("offside")
    assert sum(row["figures"]["rule"].endswith("m offside") for row in rows) == 3


def test_training_gives_the_shipped_models(football_data, quickly, models):
    trained = train.train(examples.DataFolder(football_data), [])
    assert trained.roles.variance == models.roles.variance
    assert trained.trap.weights == pytest.approx(models.trap.weights, abs=0.01)


def test_corrections_change_the_next_models(linkd_cli, football_data, quickly, demo, models, home):
    before = recognise(demo, models)
    kick = next(kick for kick in before.aims if kick.player == 5)
    relabeller = Relabeller(demo, before)
    for label in (Role(400, 5, "CB"), Receiver(kick.away, 0), Trap(290, 1, False)):
        add_correction(home / "football" / "corrections.jsonl", relabeller.correction(label, []))

    assert "viewer: 3" in linkd_cli("football", "train", football_data).stderr
    trained = Models.load(home / "football" / "models")
    after = recognise(demo, trained)
    assert after.line_ups[-2].roles[5] == "CB" != before.line_ups[-2].roles[5]
    assert after.aims[kick].probability < before.aims[kick].probability
    features = trap_features(demo, 290, 1)
    assert trained.trap.probability(features) < models.trap.probability(features) - 0.1
