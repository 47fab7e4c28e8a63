from tests.replay.fixtures import invented_match

__all__ = ["invented_match"]
