import re

from linkd.benchmark import inputs


def test_the_demo_is_timed_without_touching_the_users_store(linkd_cli, home, monkeypatch):
    monkeypatch.setattr(inputs, "_REPORT_WORDS", 100)
    monkeypatch.setattr(inputs, "_FEATURE_WORDS", 200)
    parts = [word for part in ("http", "python", "store") for word in ("--only", part)]
    result = linkd_cli("benchmark", "--runs", "1", *parts)
    assert result.exit_code == 0
    assert re.search(r"\| HTTP: selection +(\| [\d.]+ m?s +){2}\| 10 ms", result.stdout)
    assert re.search(r"\| Store +\| 1 stored +\| 10 stored", result.stdout)
    assert list(home.iterdir()) == []


def test_a_folder_without_the_data_says_what_it_needs(linkd_cli, tmp_path):
    result = linkd_cli("benchmark", tmp_path)
    assert result.exit_code == 1
    assert "archive_json.zip" in result.stderr
