from itertools import pairwise, product

import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from linkd.training.baselines import PROXIMITY, Ranking, above_knee, nearest_path


def test_the_knee_cut_keeps_the_balls_that_stand_out():
    assert above_knee(np.array([0.05, 0.9, 0.0, 0.8, 0.1, 0.85, 0.02, 0.0])) == (1, 3, 5)


@given(st.lists(st.lists(st.integers(0, 600), min_size=1, max_size=4), min_size=1, max_size=4))
def test_sequential_proximity_finds_the_shortest_path(mentions):
    def length(path):
        return sum(abs(a - b) for a, b in pairwise(path))

    rankings = [Ranking([(ball,) for ball in balls], np.ones(len(balls))) for balls in mentions]
    chosen = [ranking.sets[0][0] for ranking in nearest_path(rankings, PROXIMITY["+ minDiff"])]
    assert length(chosen) == min(map(length, product(*mentions)))
