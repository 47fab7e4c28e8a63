"""What can be said about each sort of event, and how much it matters.

{team} is the event's team and {rivals} the other. {player}, {other} and {amount} are the event's.
{role} is the player's, and {score} reads "Reds 1, Blues 0". A template whose names are not known
is passed over.
"""

from dataclasses import dataclass

from linkd.football.events import Kind

# Importance runs from 1, which only fills a long silence, to this, which is always said.
ESSENTIAL = 9


@dataclass(frozen=True, slots=True)
class Phrases:
    importance: int
    rest_s: float  # how long before a team's next such event is worth a line
    templates: tuple[str, ...]


def _say(importance: int, rest_s: float, *templates: str) -> Phrases:
    return Phrases(importance, rest_s, templates)


PHRASES: dict[tuple[Kind, str], Phrases] = {
    (Kind.KICK_OFF, "seen"): _say(9, 0, "{team} kick off against {rivals}, and we are under way."),
    (Kind.KICK_OFF, "under way"): _say(9, 0, "We are under way: {team} against {rivals}."),
    (Kind.KICK_OFF, "joined"): _say(9, 0, "We join {team} against {rivals} with play under way."),
    (Kind.KICK_OFF, "second half"): _say(9, 0, "The second half is under way: {score}."),
    (Kind.KICK_OFF, "extra time"): _say(
        9, 0, "Extra time begins: {score}.", "The last period of extra time begins: {score}."
    ),
    (Kind.PERIOD_END, "half-time"): _say(9, 0, "Half-time: {score}."),
    (Kind.PERIOD_END, "break"): _say(9, 0, "The whistle goes: {score}.", "A short break: {score}."),
    (Kind.PERIOD_END, "full time"): _say(9, 0, "Full time: {score}."),
    (Kind.GOAL, "seen"): _say(
        9, 0,
        "GOAL! {player} scores, and it is {score}.",
        "It's in! {player} finds the net. {score}.",
        "GOAL for {team}, and {player} has it! {score}.",
        "{player} puts it away! {score}.",
        "GOAL for {team}! {score}.",
    ),
    (Kind.GOAL, "deflected"): _say(
        9, 0,
        "GOAL for {team}! It goes in off {other}. {score}.",
        "It's in, and {other} had the last touch! {score}.",
        "It's in, off a defender! {score}.",
    ),
    (Kind.GOAL, "kick-off"): _say(
        9, 0,
        "{rivals} are kicking off again, so that attack through {player} ended in a GOAL. {score}.",
        "It is back on the centre spot: {team} have scored, out of our sight. {score}.",
    ),
    (Kind.GOAL, "inferred"): _say(
        9, 0,
        "A long break after that {team} attack, and it looks like a GOAL. That would be {score}.",
        "We last saw {player} near the goal, and after so long a break it looks like a GOAL for "
        "{team}. That would make it {score}.",
        "The long wait suggests that the attack through {player} ended in a GOAL, out of our "
        "sight. If so, it is {score}.",
    ),
    (Kind.NO_GOAL, ""): _say(
        9, 0,
        "There is no kick-off, so the goal does not stand. It is still {score}.",
        "No goal after all. It stays {score}.",
    ),
    (Kind.SUBSTITUTION, ""): _say(
        9, 0,
        "A change for {team}: {player} is on for {other}.",
        "{other} has made way for {player} in the {team} side.",
        "{team} have brought on {player} in place of {other}.",
        "{team} have brought on {player}.",
        "Fresh legs for {team}: {player} is on.",
        "{player} has come off the {team} bench.",
    ),
    (Kind.OFFSIDE, "flag"): _say(
        9, 0,
        "The flag is up: {player} was offside when {other} played it.",
        "Offside against {player}, and a free kick to {rivals}.",
        "{player} went too early, and up goes the flag.",
        "The flag is up against {team}.",
    ),
    (Kind.OFFSIDE, "flag only"): _say(9, 0, "The flag goes up.", "Offside is given."),
    (Kind.OFFSIDE, ""): _say(
        8, 0,
        "{other} finds {player}, who looks offside.",
        "{player} looked to be beyond the last man when {other} played that.",
        "It reaches {player}, but that looks offside.",
        "A suspicion of offside against {player} there.",
    ),
    (Kind.SHOT, ""): _say(
        9, 0,
        "{player} shoots!",
        "A chance for {player}, who goes for goal!",
        "{player} gets the shot away from {amount} metres!",
        "Here's {player} with the shot!",
        "A shot for {team}!",
    ),
    (Kind.SHOT, "long"): _say(
        9, 0,
        "{player} lets fly from {amount} metres!",
        "{player} has a go from distance!",
        "From outside the area, {player} goes for goal!",
        "{team} try one from {amount} metres!",
    ),
    (Kind.SHOT, "header"): _say(
        9, 0, "{player} heads for goal!", "A header from {player}!", "A header for {team}!"
    ),
    (Kind.SHOT_ENDED, "wide"): _say(9, 0, "Wide.", "Off target.", "It goes past the post."),
    (Kind.SHOT_ENDED, "over"): _say(9, 0, "Over the bar.", "Too high.", "It clears the crossbar."),
    (Kind.SHOT_ENDED, "saved"): _say(
        9, 0, "Saved by {other}!", "{other} keeps it out.", "{other} is equal to it.", "Saved!"
    ),
    (Kind.SHOT_ENDED, "blocked"): _say(
        9, 0, "Blocked by {other}.", "{other} gets in the way.", "It hits {other}.", "Blocked."
    ),
    (Kind.TRAP_BEATEN, ""): _say(
        8, 0,
        "{player} has beaten the offside trap!",
        "{rivals} stepped up, but {player} timed the run and is through!",
        "{other} springs the trap, and {player} is in behind!",
    ),
    (Kind.TRAP, ""): _say(
        4, 240,
        "The {team} back line steps up, looking for offside.",
        "{team} push out together to play the offside trap.",
        "Up come the {team} defenders, squeezing the {rivals} forwards.",
        "{team} move their line up, and {rivals} have to watch the offside.",
    ),
    (Kind.DANGER, "box"): _say(
        7, 8,
        "{player} has it inside the area!",
        "Danger for {rivals}: {player} is in the box.",
        "{team} are into the penalty area through {player}.",
        "It's with {player}, in the {rivals} box!",
        "{player} gets a touch in the area, and {rivals} have defending to do.",
        "Now {player}, inside the box for {team}.",
    ),
    (Kind.DANGER, "counter"): _say(
        7, 20,
        "{team} break at speed through {player}!",
        "This is a quick counter from {team}, and {player} is leading it.",
        "From defence to attack in seconds: {player} has it for {team}.",
        "{rivals} are caught upfield, and {player} is away.",
    ),
    (Kind.DANGER, "range"): _say(
        6, 30,
        "{player} has room within shooting range.",
        "This is promising for {team}: {player} has space outside the area.",
        "{rivals} are standing off {player}, and that is dangerous.",
        "{player} finds a pocket of space near the box.",
        "{team} are closing in, with {player} on the ball.",
    ),
    (Kind.DANGER, "left"): _say(
        6, 30,
        "{player} is deep on the left, in a position to cross.",
        "{team} get down the left through {player}.",
        "{player} heads for the byline on the left.",
    ),
    (Kind.DANGER, "right"): _say(
        6, 30,
        "{player} is deep on the right, in a position to cross.",
        "{team} get down the right through {player}.",
        "{player} heads for the byline on the right.",
    ),
    (Kind.CARRY, "attack"): _say(
        5, 20,
        "{player} drives at the {rivals} defence.",
        "A strong run from {player}.",
        "{player} keeps going, deep into the {rivals} half.",
        "On goes {player}, the {role}, with the ball.",
    ),
    (Kind.CARRY, ""): _say(
        3, 45,
        "{player} carries it forward.",
        "{player}, the {role}, brings it out.",
        "There is room for {player} to run into.",
    ),
    (Kind.SPELL, ""): _say(
        4, 50,
        "That's {amount} passes in a row for {team}.",
        "{team} are keeping it well: {amount} passes now.",
        "{amount} passes, and {rivals} cannot get it back.",
        "Patient from {team}. {player} takes the move to {amount} passes.",
        "{rivals} are being made to chase: {amount} passes and counting.",
        "{team} have strung {amount} passes together.",
    ),
    (Kind.SPELL, "long"): _say(
        6, 30,
        "Still {team} keep it. That is {amount} passes without {rivals} getting it back.",
        "Superb passing from {team}: {amount} in this move.",
        "{amount} passes now, and {team} are in complete control of the ball.",
    ),
    (Kind.POSSESSION, "ahead"): _say(
        8, 0,
        "{team} have had {amount}% of the ball in this spell. It's {score}.",
        "Most of the ball has been with {team} lately, {amount}% of it. {score}.",
        "{rivals} have seen little of it for a while: {amount}% possession for {team}. {score}.",
    ),
    (Kind.POSSESSION, "even"): _say(
        8, 0,
        "The ball has been shared evenly in this spell. It's {score}.",
        "Little between the sides in possession lately. {score}.",
    ),
    (Kind.INTERCEPTION, ""): _say(
        4, 10,
        "{player} cuts out the pass from {other}.",
        "{other} gives it away to {player}.",
        "Intercepted by {player}, and {team} have it.",
        "{player} reads that one and steps in.",
        "The pass from {other} only finds {player}.",
    ),
    (Kind.INTERCEPTION, "high"): _say(
        6, 10,
        "{other} gives it away in a bad place, and {player} pounces.",
        "{player} intercepts high up the pitch for {team}.",
        "{rivals} cannot get out: {player} picks off the pass.",
    ),
    (Kind.INTERCEPTION, "deep"): _say(
        5, 10,
        "{player} is there to cut it out for {team}.",
        "{player} deals with the ball from {other}.",
        "The attack ends with {player}.",
    ),
    (Kind.INTERCEPTION, "loose"): _say(
        3, 20,
        "It runs through to {player}, and {team} have it back.",
        "{player} collects for {team}.",
        "The loose ball falls to {player}.",
        "{player}, the {role}, tidies up for {team}.",
    ),
    (Kind.TACKLE, ""): _say(
        4, 10,
        "{player} takes it off {other}.",
        "{other} loses out to {player}.",
        "{player} wins it back for {team}.",
        "{player} comes away with the ball.",
    ),
    (Kind.TACKLE, "high"): _say(
        6, 10,
        "{player} robs {other} in the {rivals} half!",
        "The {team} press pays off: {player} wins it.",
        "{other} is caught on the ball by {player}.",
    ),
    (Kind.TACKLE, "deep"): _say(
        5, 10,
        "Good defending from {player} to stop {other}.",
        "{player} wins it back, deep in the {team} half.",
        "{other} cannot get past {player}.",
    ),
    (Kind.RESTART, "kick-off"): _say(5, 0, "{team} restart.", "{player} gets us going again."),
    (Kind.RESTART, "penalty"): _say(9, 0, "Penalty to {team}: {player} takes it.", "Penalty!"),
    (Kind.RESTART, "corner"): _say(
        7, 10,
        "{player} takes the corner for {team}.",
        "A corner to {team}, taken by {player}.",
        "It's {player} with the {team} corner.",
    ),
    (Kind.RESTART, "free kick in range"): _say(
        7, 10,
        "A free kick to {team} in a dangerous place, and {player} takes it.",
        "{player} takes the free kick, within range of the {rivals} goal.",
    ),
    (Kind.RESTART, "free kick"): _say(
        5, 10,
        "{player} takes the free kick for {team}.",
        "A free kick to {team}, and {player} gets it moving.",
        "{team} restart with a free kick.",
    ),
    (Kind.RESTART, "goal kick"): _say(
        4, 10, "{player} takes the goal kick.", "A goal kick to {team}."
    ),
    (Kind.RESTART, "throw-in"): _say(
        3, 10,
        "{player} takes the throw for {team}.",
        "A throw-in to {team}.",
        "{player} throws it back into play.",
    ),
    (Kind.PASS_AIMED, "cross"): _say(
        7, 5, "{player} crosses towards {other}...", "In comes the cross, and {other} is there..."
    ),
    (Kind.PASS_AIMED, "through"): _say(
        6, 5, "{player} looks for {other} in behind...", "{other} is after this from {player}..."
    ),
    (Kind.PASS_AIMED, "into the box"): _say(
        6, 5, "{player} looks for {other} in the area...", "This is for {other}, in the box..."
    ),
    (Kind.PASS_AIMED, "forward"): _say(
        2, 60,
        "{player} looks for {other}...",
        "This one from {player} is meant for {other}...",
        "{player} tries to pick out {other}...",
    ),
    (Kind.PASS, "cross"): _say(
        7, 5, "The cross from {player} finds {other}!", "{other} meets the cross!"
    ),
    (Kind.PASS, "through"): _say(
        7, 5,
        "{player} sends {other} in behind!",
        "A fine ball from {player}, and {other} is onto it.",
        "{other} gets on the end of the through ball from {player}.",
        "{player} opens {rivals} up with a pass for {other}.",
    ),
    (Kind.PASS, "into the box"): _say(
        7, 5, "{player} finds {other} in the area!", "{player} slips it into the box for {other}."
    ),
    (Kind.PASS, "one-two"): _say(
        5, 30,
        "{other} plays a one-two with {player}.",
        "{other} gets it straight back from {player}.",
        "A neat exchange between {other} and {player}.",
    ),
    (Kind.PASS, "switch"): _say(
        4, 30,
        "{player} switches play to {other}.",
        "Right across the pitch from {player} to {other}.",
        "{team} change sides, {player} finding {other}.",
    ),
    (Kind.PASS, "long"): _say(
        4, 20,
        "{player} goes long and finds {other}.",
        "A long ball from {player} reaches {other}.",
        "{other} collects the long pass from {player}.",
    ),
    (Kind.PASS, "left"): _say(
        3, 30,
        "{player} finds {other} out on the left.",
        "Wide to {other} on the {team} left.",
        "{team} work it to the left, where {other} is waiting.",
    ),
    (Kind.PASS, "right"): _say(
        3, 30,
        "{player} finds {other} out on the right.",
        "Wide to {other} on the {team} right.",
        "{team} work it to the right, where {other} is waiting.",
    ),
    (Kind.PASS, "forward"): _say(
        3, 25,
        "{player} plays it forward to {other}.",
        "{player} picks out {other}.",
        "Up to {other} from {player}.",
        "{player} feeds {other}, and {team} move up.",
        "{player}, the {role}, finds {other} further up.",
    ),
    (Kind.PASS, "home"): _say(
        2, 90,
        "{player} goes all the way back to {other}.",
        "Back towards their own goal go {team}, to {other}.",
        "{player} plays safe, back to {other}.",
    ),
    (Kind.PASS, "back"): _say(
        1, 90,
        "{player} turns back and finds {other}.",
        "Back to {other}, and {team} start again.",
        "Nothing on for {player}, who goes back to {other}.",
    ),
    (Kind.PASS, "short"): _say(
        1, 60,
        "{team} keep it moving, {player} to {other}.",
        "{other} has it for {team}.",
        "{player} gives it to {other}.",
        "It's with {team}: {player}, and now {other}.",
        "{player}, the {role}, moves it on to {other}.",
    ),
}  # fmt: skip
