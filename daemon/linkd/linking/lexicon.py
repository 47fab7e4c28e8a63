"""Cricket's vocabulary: concepts that reporters and commentators share, and class dictionaries.

A term is a word, or two words joined by "_", and matches any regular form of them.
"""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from functools import lru_cache

CONCEPT_GROUPS = {
    "dismissal": {
        "caught": "caught catch holed_out hole_out skied pouched snaffled picked_out spooned",
        "behind": "caught_behind edged_behind wicketkeeper keeper nicked feathered snicked gloves",
        "bowled": "was_bowled clean_bowled bowled_by bowled_for bowled_him castled stumps bails "
        "off_stump leg_stump middle_stump played_on chopped_on dragged_on yorked gate cleaned_up",
        "lbw": "lbw leg_before trapped plumb pinned in_front",
        "run out": "run_out ran_out runout direct_hit throw thrown mix_up sent_back",
        "stumped": "was_stumped stumped_by stumped_off stumped_for stumping_of",
        "caught and bowled": "return_catch and_bowled own_bowling follow_through return_chance",
        "retired": "retired hobbled limped stretcher",
    },
    "incident": {
        "drop": "dropped a_drop spilled spilt shelled grassed put_down one_down sitter dolly clang "
        "reprieve let_off hold_on hang_on cling butterfingers muffed",
        "chance": "chance drop life lives fingertips hash stick latch rebound misjudged hand_to",
        "no drop": "dropped_short dropped_into dropped_to dropped_in dropped_it dropped_towards "
        "dropped_onto dropped_down dropped_his dropped_just",
        "miss": "fumbled missed_stumping missed_run stumping run_out direct_hit mix_up shy fluffed",
        "review": "review referral referred drs udrs upstairs third_umpire overturned hawk hawkeye "
        "tracking hotspot hot_spot snicko ultraedge replays umpire_call",
        "appeal": "appeal shout lbw leg_before given_out turned_down",
        "edge": "edge nick snick feather",
        "top edge": "top_edge skied skier miscued swirling steepler",
        "inside edge": "inside_edge bottom_edge under_edge chopped played_on dragged_on",
        "leading edge": "leading_edge",
        "blow": "blow helmet grille struck_on hit_on ribs elbow forearm shoulder neck jaw box"
        " body ouch thumb finger glove arm cop hits_him",
        "injury": "physio injury injured hurt pain cramp hamstring treatment concussion "
        "limp hobble strain knee ankle calf groin",
        "misfield": "misfield overthrow fumble",
        "short of": "fell_short falls_short just_short just_over just_wide evaded no_man",
        "no-ball": "no_ball overstep free_hit beamer front_line",
        "wide": "wides a_wide",
        "bye": "bye",
        "beaten": "beaten beat and_miss",
        "dive": "dive leap jump one_handed stunning brilliant sensational",
        "hat-trick": "hat_trick hattrick",
        "rain": "rain drizzle bad_light",
        "record": "record milestone fastest youngest career",
    },
    "shot": {
        "drive": "drive drove driven",
        "cut": "cut slash uppercut carve slice slap",
        "pull": "pull hook swivel",
        "sweep": "sweep swept paddle",
        "reverse": "reverse switch_hit",
        "slog": "slog heave swipe hoick mow club swat smear clobber",
        "flick": "flick clip whip glance tickle tuck",
        "loft": "loft launch lift chip inside_out",
        "scoop": "scoop ramp lap dilscoop",
        "steer": "steer dab guide glide",
        "punch": "punch",
        "defence": "defend defence defensive block prod poke",
        "leave": "no_shot shouldered leave",
        "charge": "charge advance skip dance down_track stepped_out steps_out",
    },
    "zone": {
        "slip": "slip gully cordon",
        "third man": "third_man thirdman deep_third short_third",
        "point": "point",
        "cover": "cover",
        "mid-off": "mid_off midoff",
        "long-off": "long_off longoff",
        "straight": "straight sightscreen sight_screen bowler_head the_ground his_head",
        "long-on": "long_on longon",
        "mid-on": "mid_on midon",
        "midwicket": "midwicket mid_wicket cow_corner",
        "square leg": "square_leg backward_square deep_square behind_square",
        "fine leg": "fine_leg long_leg short_fine",
        "short leg": "short_leg silly bat_pad",
        "leg side": "leg_side legside on_side down_leg midwicket mid_wicket square_leg long_on",
        "off side": "off_side offside cover point long_off",
        "crowd": "stands crowd roof tier stadium metres",
    },
    "delivery": {
        "yorker": "yorker yorked blockhole",
        "bouncer": "bouncer bumper short_ball short_delivery short_pitched lifter long_hop",
        "full toss": "full_toss fulltoss",
        "half-volley": "half_volley overpitched",
        "slower ball": "slower cutter knuckle",
        "googly": "googly wrong_un doosra carrom",
        "arm ball": "arm_ball slider flipper quicker skid",
        "inswinger": "inswinger inswing nip_back jag inducker",
        "outswinger": "outswinger outswing away_swing",
    },
}

# The paper's dictionaries, in which words are counted. The concepts above supply the others.
DICTIONARIES = {
    "out": "dismissal dismissed fell fall departed departure removed duck victim perished went_for "
    "breakthrough accounted undone bowled_by was_bowled caught lbw stumped holed trapped snared "
    "foxed fooled deceived castled yorked pinned succumbed exit demise ousted prised dislodged "
    "sent_back got_out was_out out_for run_out get_rid got_rid cleaned_up picked_out "
    "nicked chipped "
    "skied spooned lobbed feathered gloved played_on dragged_on chopped_on end_of ended broke "
    "broken parted separated split undoing downfall scalp claimed bagged snapped_up pouched "
    "swallowed lured tempted induced coaxed followed_suit walked_off pavilion",
    "nearly": "could should might would nearly almost survived escaped narrowly lucky fortunate "
    "if whisker just_short fell_short not_given turned_down failed_to couldn unable",
    "won": "win won victory defeat beat loss triumph spare sealed home tie draw thrashing drubbing "
    "rout demolition romp cruise clinch upset succumb chased_down overhaul defended result",
    "total": "total bowled_out all_out target declared declaration posted restricted skittled "
    "bundled dismissed_for folded amassed piled racked set",
    "score": "reached brought_up raised completed notched moved_to got_to passed "
    "milestone landmark",
    "state": "slumped reduced stage scoreboard reeling tottering wobbling teetering slipped "
    "trouble leave left resumed stumps lunch tea halfway at_the",
    "equation": "needed required need to_win to_get equation remaining left asking",
    "bat": "innings knock unbeaten not_out scored made cameo batting top_scored contribution "
    "anchor vigil resistance strokeplay stay effort support foil crease salvo blitz rearguard",
    "attack": "hammered punished targeted toll assault onslaught attacked milked dominated "
    "savaged plundered feasted tucked_into took_on went_after treatment troubled tormented "
    "challenged duel battle against handled negotiated",
    "bowl": "spell figures bowling conceded economical expensive maiden analysis miserly leaked "
    "wicketless tight accurate probing hostile toiled gave_away gave_up burst wayward economy",
    "partnership": "partnership stand added put_on alliance shared together pair union combined "
    "openers duo association alongside company rebuilt steadied",
    "wickets": "wickets haul five_for three_for four_for hat_trick collapse strikes scalps slide "
    "implosion capitulation procession tail mop ran_through ripped_through top_order middle_order "
    "lower_order blows breakthroughs incisions inroads victims crumbled tumbled",
    "overs": "over overs death session chase reply",
    "powerplay": "powerplay power_play restrictions",
    "four": "four boundary fence rope",
    "six": "six maximum cleared stands",
    "extras": "extras wides no_ball bye overstep",
    "several": "consecutive successive twice couple series flurry both back_to in_row each "
    "trio brace string apiece several succession",
    "another day": "last_year last_month last_week last_season last_summer last_winter last_time "
    "last_match last_game last_test previous_match previous_game previous_test previous_tour ago "
    "earlier_this earlier_in next_match next_game next_week next_month next_test will upcoming",
    "records": "career series tournament season year since ranking history ever debut record "
    "table average summer campaign",
    "selection": "selected squad toss replaced rested omitted recalled ruled_out picked_ahead",
    "praise": "brilliant superb fine excellent glorious magnificent elegant fluent splendid",
    "blame": "poor loose rash soft tame ugly reckless disastrous careless sloppy struggled",
}

CONCEPTS = [name for group in CONCEPT_GROUPS.values() for name in group]


@lru_cache(maxsize=20_000)
def stem(word: str) -> str:
    """Strip regular endings, so that "drives" and "driving" meet."""
    if word in ("stumps", "stands", "wides", "overs", "wickets", "gloves", "lives", "dropped"):
        return word  # these mean something else than their singulars
    for ending in ("ing", "ed", "es", "s"):
        if word.endswith(ending) and len(word) - len(ending) >= 3 and not word.endswith("ss"):
            word = word.removesuffix(ending)
            break
    if len(word) > 3 and (word[-1] == "e" or word[-1] == word[-2]):
        return word[:-1]
    return word


Terms = dict[tuple[str, ...], list[int]]


def _by_term(entries: Iterable[str]) -> Terms:
    terms = defaultdict[tuple[str, ...], list[int]](list)
    for number, entry in enumerate(entries):
        for term in dict.fromkeys(tuple(map(stem, term.split("_"))) for term in entry.split()):
            terms[term].append(number)
    return dict(terms)


CONCEPT_TERMS = _by_term(entry for group in CONCEPT_GROUPS.values() for entry in group.values())
DICTIONARY_TERMS = _by_term(DICTIONARIES.values())
_KNOWN = {term[0] for term in (*CONCEPT_TERMS, *DICTIONARY_TERMS)} | {"ball", "head", "hope"}


def is_cricket_word(word: str) -> bool:
    return stem(word) in _KNOWN


def look_up(stems: Sequence[str], terms: Terms) -> list[list[int]]:
    """Return for each word the entries of the terms that end at it. Hyphens are passed over."""
    found, previous = [], ""
    for word in stems:
        found.append(terms.get((word,), []) + terms.get((previous, word), []))
        if word not in ("-", "'s"):
            previous = word
    return found
