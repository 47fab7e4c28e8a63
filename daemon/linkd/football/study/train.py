"""Trains every model on the public data and a viewer's corrections."""

from collections.abc import Sequence

import numpy as np

from linkd.football.corrections import Correction, ReceiverCorrection, RoleCorrection
from linkd.football.learned.flight import Flight
from linkd.football.learned.models import Models
from linkd.football.study import examples
from linkd.football.study.fit import fit_flight, fit_position, fit_roles, fit_trap
from linkd.football.study.mlsa18 import read_passes
from linkd.football.study.soccercpd import Shape, read_shapes

# A correction is a case that the models got wrong, from the user's own source. This many copies
# are also enough to teach a new formation.
_COPIES = 4


def train(data: examples.DataFolder, corrections: Sequence[Correction]) -> Models:
    shapes = read_shapes(data / examples.ROLES)
    traps = examples.labelled_traps(data)
    scenes, receivers = read_passes(data / examples.PASSES)
    by_position = fit_position(scenes, receivers)
    flights = examples.broadcast_flights(data, by_position)

    for correction in [*corrections] * _COPIES:
        if isinstance(correction, RoleCorrection):
            shapes.append(Shape("", np.array(correction.positions), tuple(correction.roles)))
            continue
        clip = correction.clip.tracking()
        last = len(clip) - 1
        if isinstance(correction, ReceiverCorrection):
            flight = Flight(correction.kicker, last - correction.flight_frames, last)
            flights += examples.flight_examples(clip, [(flight, correction.receiver)], by_position)
        else:
            traps += examples.trap_example(clip, last, correction.team, is_trap=correction.is_trap)
    return Models(
        by_position,
        fit_flight(flights.features, flights.labels),
        fit_roles(shapes),
        fit_trap(traps.features, traps.labels),
    )
