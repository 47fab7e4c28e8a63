"""Hypothesis strategies that break a sound JSON document in a few places."""

import json

from hypothesis import strategies as st

_ODD = st.sampled_from(
    [
        *("", "0", "-1", "true", "\ud800", "\x1b[2J", " ", "<b>", "²"),
        *(0, -1, 5, 6, 21, 49, 2**70, 0.5, 4999.9, 1e308, float("nan")),
        *(None, True, [], {}, [{}], [None], {"athlete": {}}),
    ]
)


def _places(value, path=()):
    children = value.items() if isinstance(value, dict) else enumerate(value)
    for key, child in children:
        yield (*path, key)
        if isinstance(child, dict | list):
            yield from _places(child, (*path, key))


def damaged(document):
    """The document as bytes, with values dropped, repeated or replaced."""
    sound = json.dumps(document)
    change = st.tuples(
        st.sampled_from(list(_places(document))),
        st.sampled_from(["set", "set", "drop", "repeat"]),
        _ODD | st.text(max_size=12) | st.integers(0, 60),
    )

    def apply(changes):
        copy = json.loads(sound)
        for (*path, last), action, value in changes:
            try:
                parent = copy
                for key in path:
                    parent = parent[key]
                if action == "drop":
                    del parent[last]
                elif action == "repeat" and isinstance(parent, list):
                    parent.append(parent[last])
                else:
                    parent[last] = json.loads(json.dumps(value))
            except (LookupError, TypeError):
                continue  # an earlier change took the place away
        return json.dumps(copy).encode()

    return st.lists(change, min_size=1, max_size=5).map(apply)
