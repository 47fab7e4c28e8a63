"""Invented matches, made by changing another."""

from msgspec.structs import replace


def with_balls(match, change):
    """`change` takes a delivery and returns its replacement, or None to drop it."""
    innings = (
        replace(i, deliveries=tuple(filter(None, map(change, i.deliveries)))) for i in match.innings
    )
    return replace(match, innings=tuple(i for i in innings if i.deliveries))


def wordless(match):
    return with_balls(match, lambda ball: replace(ball, text=""))


def in_progress(match, balls):
    """The match after so many deliveries."""
    bowled = set(match.deliveries[:balls])
    cut = with_balls(match, lambda ball: ball if ball in bowled else None)
    return replace(cut, finished=False, result="", winner="")


def rematch(match, match_id, day):
    """The same sides and players on another day, with other scores."""

    def rescored(ball):
        return replace(ball, runs=2) if ball.runs == 1 and ball.over % 3 else ball

    result = f"{match.teams[0]} won by 11 runs"
    return replace(with_balls(match, rescored), id=match_id, dates=(day,), result=result)


def facts(match):
    """The balls without what only some sources know."""
    return [replace(ball, text="", day=0, session=0, review=None) for ball in match.deliveries]


def words(match):
    return [ball.text for ball in match.deliveries]
