"""Turns what a viewer says is wrong into a correction that training can use."""

import hashlib
from collections.abc import Sequence
from dataclasses import replace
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
from linkd.football.learned.roles import GOALKEEPER, MEMORY_S, OUTFIELD, ROLE_NAMES, LineUp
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

    def correction(self, label: Role | Receiver | Trap, saved: Sequence[Correction]) -> Correction:
        if not 0 <= label.frame < len(self._tracking):
            raise BadInput("That frame is not in this match. Reload the page.")
        if isinstance(label, Role):
            return self._role(label, self.line_ups(saved))
        return self._receiver(label) if isinstance(label, Receiver) else self._trap(label)

    def line_ups(self, saved: Sequence[Correction]) -> list[LineUp]:
        """Return the line-ups with their roles put right.

        A correction holds on while the same ten play, for as long as their roles look back to it.
        Otherwise the next correction would teach the first mistake again.
        """
        corrected = {c.moment: c.roles for c in saved if isinstance(c, RoleCorrection)}
        held: dict[int, tuple[int, dict[int, str]]] = {}  # by team: since when, and the roles
        line_ups = []
        for line_up in self._recognition.line_ups:
            if names := corrected.get(self._moment(line_up.frame, line_up.team)):
                roles = dict(zip(line_up.positions, names, strict=False))
                held[line_up.team] = line_up.frame, roles
            since, roles = held.get(line_up.team, (0, {}))
            lately = self._tracking.between(since, line_up.frame) <= MEMORY_S
            holds = lately and roles.keys() == line_up.positions.keys()
            line_ups.append(replace(line_up, roles=line_up.roles | roles) if holds else line_up)
        return line_ups

    def _moment(self, *place: int) -> str:
        return ":".join([self._recording, *map(str, place)])

    def _role(self, label: Role, line_ups: Sequence[LineUp]) -> RoleCorrection:
        """Whoever held the role takes the player's old one."""
        if label.role not in ROLE_NAMES or label.role == GOALKEEPER:
            raise BadInput("Choose one of the outfield roles. The goalkeeper is found by a rule.")
        both = [up for up in line_ups if up.frame <= label.frame][-2:]
        line_up = next((up for up in both if label.player in up.positions), None)
        if line_up is None or len(line_up.positions) != OUTFIELD:
            raise BadInput("Choose an outfield player, at a time when all ten have been seen.")
        old = line_up.roles[label.player]
        swap = {label.role: old, old: label.role}
        roles = [line_up.roles[player] for player in line_up.positions]
        return RoleCorrection(
            moment=self._moment(line_up.frame, line_up.team),
            positions=list(line_up.positions.values()),
            roles=[swap.get(role, role) for role in roles],
        )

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
            moment=self._moment(label.frame),
            clip=Clip.until(tracking, label.frame),
            kicker=kick.player,
            flight_frames=label.frame - kick.frame,
            receiver=label.receiver,
        )

    def _trap(self, label: Trap) -> TrapCorrection:
        clip = Clip.until(self._tracking, label.frame)
        if trap_features(clip.tracking(), len(clip.clock) - 1, label.team) is None:
            raise BadInput("Choose a moment when a back line stands between the ball and its goal.")
        moment = self._moment(label.frame, label.team)
        return TrapCorrection(moment=moment, clip=clip, team=label.team, is_trap=label.trap)
