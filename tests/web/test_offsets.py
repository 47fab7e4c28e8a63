from hypothesis import given
from hypothesis import strategies as st

from linkd.web.offsets import Offsets

texts = st.text("a é中🏏𝐀", min_size=1, max_size=12)


def units(text):
    return len(text.encode("utf-16-le")) // 2


@given(texts)
def test_offsets_count_as_utf16_does(text):
    offsets = Offsets(text)
    for point in range(len(text) + 1):
        assert offsets.to_units(point) == units(text[:point])


@given(texts, st.data())
def test_a_span_covers_exactly_the_characters_that_it_touches(text, data):
    owners = [point for point, character in enumerate(text) for _ in range(units(character))]
    start = data.draw(st.integers(0, len(owners) - 1))
    end = data.draw(st.integers(start + 1, len(owners)))
    assert Offsets(text).to_points(start, end) == (owners[start], owners[end - 1] + 1)
