from hypothesis import given
from hypothesis import strategies as st
from msgspec.structs import replace

from linkd.cricket.figures import batting, bowling, tally
from linkd.cricket.match import Delivery, Innings, Wicket
from linkd.linking.squad import Squad
from linkd.linking.state import STATE, ball_states, ball_terms

OUTCOMES = [
    {},
    {"runs": 1},
    {"runs": 4, "boundary": True},
    {"runs": 6, "boundary": True},
    {"wides": 1},
    {"noballs": 1, "runs": 2},
    {"legbyes": 1},
    {"out": "bowled"},
    {"out": "run out", "runs": 1},
]


@st.composite
def innings_balls(draw):
    striker, other, next_in, balls = "Bat 0", "Bat 1", 2, []
    for over in range(draw(st.integers(1, 8))):
        bowler = draw(st.sampled_from(["Seam", "Swing", "Spin"]))
        for ball, drawn in enumerate(draw(st.lists(st.sampled_from(OUTCOMES), min_size=1)), 1):
            outcome = dict(drawn)
            if kind := outcome.pop("out", None):
                outcome["wickets"] = (Wicket(striker if kind == "bowled" else other, kind),)
            balls.append(Delivery(1, over, ball, 0, striker, bowler, other, **outcome))
            if kind:
                striker, other = f"Bat {next_in}", other if kind == "bowled" else striker
                next_in += 1
        striker, other = other, striker
    return tuple(balls)


@given(innings_balls())
def test_the_state_at_each_ball_is_what_the_balls_so_far_add_up_to(match, balls):
    played = replace(match, players=(), innings=(Innings(1, match.teams[0], balls),))
    states = ball_states(played, Squad(played), ball_terms(balls))
    opened = 0
    for n, d in enumerate(balls):
        state, so_far = dict(zip(STATE, states[:, n], strict=True)), balls[: n + 1]
        batter = d.wickets[0].player if d.wickets else d.batter
        knock = batting([b for b in so_far if b.batter == batter])
        spell = [b for b in so_far if b.bowler == d.bowler]
        figures, team, stand = bowling(spell, 6), tally(so_far), tally(so_far[opened:])
        expected = {
            "score": team.runs,
            "fallen": team.wickets,
            "innings_balls": team.balls,
            "batter_runs": knock.runs,
            "batter_balls": knock.balls,
            "stand_runs": stand.runs,
            "stand_balls": stand.balls,
            "bowler_wickets": figures.wickets,
            "bowler_runs": figures.runs,
            "bowler_balls": figures.balls,
            "bowler_overs": len({b.over for b in spell}),
            "is_hat_trick_ball": sum(b.is_bowlers_wicket for b in spell[-3:-1]) == 2,
        }
        assert {name: state[name] for name in expected} == expected
        opened = n + 1 if d.wickets else opened
