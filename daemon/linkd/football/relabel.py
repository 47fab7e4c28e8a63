"""Turns what a viewer says is wrong into a correction that training can use."""

import hashlib
from typing import Literal

import msgspec
import numpy as np

from linkd.errors import BadInput
from linkd.football.corrections import (
    Clip,
    Correction,
    ReceiverCorrection,
    RoleCorrection,
    TrapCorrection,
)
from linkd.football.learned.roles import GOALKEEPER, OUTFIELD, ROLE_NAMES, LineUp
from linkd.football.learned.trap import trap_features
from linkd.football.recognise import Recognition
from linkd.football.tracking import NOBODY, Tracking


class Role(msgspec.Struct, tag_field="kind", tag="role"):
    frame: int
    player: int
    role: str


class Receiver(msgspec.Struct, tag_field="kind", tag="receiver"):
    frame: int  # at which the prediction was made
    receiver: int


class Trap(msgspec.Struct, tag_field="kind", tag="trap"):
    frame: int
    team: Literal[0, 1]
    trap: bool


class Relabeller:
    def __init__(self, tracking: Tracking, recognition: Recognition) -> None:
        self._tracking, self._recognition = tracking, recognition
        self._recording = hashlib.sha256(tracking.ball.tobytes()).hexdigest()[:12]

    def correction(self, label: Role | Receiver | Trap) -> Correction:
        if not 0 <= label.frame < len(self._tracking):
            raise BadInput("That frame is not in this match. Reload the page.")
        if isinstance(label, Role):
            return self._role(label)
        return self._receiver(label) if isinstance(label, Receiver) else self._trap(label)

    def _role(self, label: Role) -> RoleCorrection:
        """Whoever held the role takes the player's old one. Corrections add up."""
        if label.role not in ROLE_NAMES or label.role == GOALKEEPER:
            raise BadInput("Choose one of the outfield roles. The goalkeeper is found by a rule.")
        line_up = self.line_up(label.frame, label.player)
        roles = line_up.roles
        for other in [player for player, role in roles.items() if role == label.role]:
            roles[other] = roles[label.player]
        roles[label.player] = label.role
        return RoleCorrection(
            moment=f"{self._recording}:{line_up.frame}:{line_up.team}",
            positions=list(line_up.positions.values()),
            roles=[roles[player] for player in line_up.positions],
        )

    def line_up(self, frame: int, player: int) -> LineUp:
        known = [up for up in self._recognition.line_ups if up.frame <= frame][-2:]
        for line_up in known:
            if player in line_up.positions and len(line_up.positions) == OUTFIELD:
                return line_up
        raise BadInput("Choose an outfield player, at a time when all ten have been seen.")

    def _receiver(self, label: Receiver) -> ReceiverCorrection:
        tracking = self._tracking
        kick = next((kick for kick in self._recognition.aims if kick.away == label.frame), None)
        if kick is None:
            raise BadInput("No pass was predicted at that frame. Reload the page.")
        mates = [p for p in tracking.squad(kick.team) if p != kick.player]
        in_view = [p for p in mates if np.isfinite(tracking.positions[label.frame, p, 0])]
        if label.receiver not in (NOBODY, *in_view):
            raise BadInput("Choose a team-mate of the kicker who was in view at the kick.")
        return ReceiverCorrection(
            moment=f"{self._recording}:{label.frame}",
            clip=Clip.until(tracking, label.frame),
            kicker=kick.player,
            flight_frames=label.frame - kick.frame,
            receiver=label.receiver,
        )

    def _trap(self, label: Trap) -> TrapCorrection:
        clip = Clip.until(self._tracking, label.frame)
        if trap_features(clip.tracking(), len(clip.clock) - 1, label.team) is None:
            raise BadInput("Choose a moment when a back line stands between the ball and its goal.")
        moment = f"{self._recording}:{label.frame}:{label.team}"
        return TrapCorrection(moment=moment, clip=clip, team=label.team, is_trap=label.trap)
