from linkd.cricket.figures import batting, tally
from linkd.linking.index import MatchIndex
from linkd.sources.cricsheet import read_match


def test_every_unusual_match_has_entities_that_add_up_and_link(linker, shared_data):
    paths = sorted((shared_data / "variety").glob("*.json"))
    assert paths
    for path in paths:
        match = read_match(path.stem, path.read_bytes())
        index = MatchIndex(match)
        table = index.candidates
        for column, entity in enumerate(table.entities):
            deliveries = [index.book.deliveries[ball] for ball in entity.balls]
            assert table["total"][column] == tally(deliveries).runs
            assert table["faced"][column] == batting(deliveries).balls
        totals = [n for n, entity in enumerate(table.entities) if entity.form == "innings"]
        played = [innings for innings in match.innings if innings.deliveries]
        assert table["score"][totals].tolist() == [i.runs - i.penalty_after for i in played]

        knocks = [n for n, entity in enumerate(table.entities) if entity.form == "batting"]
        best = max(knocks, key=table["runs"].__getitem__)
        text = (
            f"{table.entities[best].batter} made {table['runs'][best]} off {table['faced'][best]}"
        )
        link = linker.link(match, text, 0, len(text))
        assert link.best.balls == tuple(index.ids[b] for b in table.entities[best].balls), path.name
