"""The world clock, in frames."""

from dataclasses import dataclass

from bpy.types import Scene


@dataclass(frozen=True)
class Clock:
    first: int
    last: int
    rate: float
    loop: bool

    def shift(self, frame: float, seconds: float) -> float:
        """Return the frame `seconds` later, wrapped over the frame range or held at its ends."""
        frame += seconds * self.rate
        # A time offset is a 32-bit float, and must not land just short of a key on a whole frame.
        if abs(frame - round(frame)) < 1e-3:
            frame = round(frame)
        if self.loop:
            return self.first + (frame - self.first) % (self.last - self.first + 1)
        return min(max(frame, self.first), self.last)


def scene_clock(scene: Scene) -> Clock:
    rate = scene.render.fps / scene.render.fps_base
    return Clock(scene.frame_start, scene.frame_end, rate, scene.liminal64.use_loop)
