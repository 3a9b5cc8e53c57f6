"""Reads the speakers, the music, and each sound that a rule, a body or the player makes."""

import math
from collections.abc import Iterable, Mapping
from pathlib import Path

import bpy

from ...addon.problems import Problem
from ...addon.rules.catalog import ACTIONS
from ...addon.rules.variables import Owner, rules_of
from ...addon.sound import foley_fields
from ..format.constants import MAX_PITCH
from ..format.sounds import DistanceModel
from ..model.scene import Object
from ..model.sounds import Audio, Foley, Sound, Speaker
from ..sound import store
from ..sound.decoding import SoundError
from .prefabs import Prefabs


def _contents(sound: bpy.types.Sound) -> bytes:
    if sound.is_missing:
        raise SoundError(
            f'was not found in the library "{sound.library.filepath}". Relocate the library in '
            "the Outliner"
        )
    if sound.packed_file:
        return sound.packed_file.data  # type: ignore[return-value]
    path = Path(bpy.path.abspath(sound.filepath.replace("\\", "/"), library=sound.library))
    if not path.is_file():
        raise SoundError(f'is missing from "{path}". Use File > External Data > Find Missing Files')
    try:
        return path.read_bytes()
    except OSError as error:
        raise SoundError(f'cannot be opened at "{path}": {error.strerror}. Mend that') from None


class _Reader:
    def __init__(self, scene: bpy.types.Scene, problems: list[Problem]) -> None:
        self._scene, self._problems = scene, problems
        self.sounds: dict[tuple[bpy.types.Sound, bool], Sound | None] = {}

    def sound(
        self, sound: bpy.types.Sound | None, user: str = "", is_music: bool = False
    ) -> Sound | None:
        """`user` is the object that a click on a problem selects."""
        if sound is None:
            return None
        key = sound, is_music and not sound.use_mono
        if key not in self.sounds:
            try:
                self.sounds[key] = Sound(sound.name_full, store.encoded(_contents(sound), key[1]))
            except SoundError as error:
                whose = f'of "{user}"' if user else f'of the scene "{self._scene.name}"'
                message = f'The sound "{sound.name}" {whose} {error}. Until then, it is silent.'
                self._problems.append(Problem("WARNING", message, user))
                self.sounds[key] = None
        return self.sounds[key]

    def rule_sounds(self, owner: Owner, user: str = "") -> None:
        for action in (a for rule in rules_of(owner) if not rule.mute for a in rule.actions):
            if action.type != "STOP_SOUND" and "sound" in ACTIONS[action.type].fields:
                self.sound(action.sound, user, is_music=action.type == "MUSIC")

    def _note_problems(self, obj: bpy.types.Object, user: str) -> None:
        speaker = obj.data
        animation = speaker.animation_data
        if animation and (animation.action or animation.drivers):
            message = (
                f'The speaker "{obj.name}" keeps the settings that it has now, since the game does '
                "not animate them. Start and stop it with rules."
            )
            self._problems.append(Problem("NOTE", message, user))
        if obj.liminal64.sound.autoplay and not (speaker.sound or speaker.muted):
            message = f'The speaker "{obj.name}" has no sound. Open one, or turn its Autoplay off.'
            self._problems.append(Problem("NOTE", message, user))
        if speaker.pitch > MAX_PITCH:
            message = (
                f'The speaker "{obj.name}" plays at a pitch of {MAX_PITCH}, which is the most. '
                "Raise the pitch of its file instead."
            )
            self._problems.append(Problem("WARNING", message, user))

    def speaker(self, obj: bpy.types.Object, user: str) -> Speaker:
        speaker = obj.data
        self._note_problems(obj, user)
        return Speaker(
            None if speaker.muted else self.sound(speaker.sound, user),
            obj.liminal64.sound.autoplay,
            0.0 if speaker.muted else speaker.volume,
            speaker.pitch,
            speaker.volume_min,
            speaker.volume_max,
            DistanceModel[self._scene.audio_distance_model],
            speaker.distance_reference,
            speaker.distance_max,
            speaker.attenuation,
            math.radians(speaker.cone_angle_inner) / 2,
            math.radians(speaker.cone_angle_outer) / 2,
            speaker.cone_volume_outer,
        )

    def foley(self, obj: bpy.types.Object, user: str) -> Foley | None:
        settings = obj.liminal64.sound
        sounds = {name: self.sound(getattr(settings, name), user) for name in foley_fields(obj)}
        return Foley(settings.volume, **sounds) if any(sounds.values()) else None


def _strips(scene: bpy.types.Scene) -> Iterable[Problem]:
    editor = scene.sequence_editor
    for strip in getattr(editor, "strips_all", None) or getattr(editor, "sequences_all", ()):
        if strip.type == "SOUND" and not strip.mute:
            message = (
                f'The game does not play the sound strip "{strip.name}". Choose its sound as '
                "Scene > Music, or play it with a rule."
            )
            yield Problem("NOTE", message)


def read_audio(
    scene: bpy.types.Scene,
    objects: Mapping[bpy.types.Object, Object],
    prefabs: Prefabs,
    problems: list[Problem],
) -> Audio:
    """Give each exported object and instance its speaker and its foley, and return the rest."""
    reader = _Reader(scene, problems)
    music = reader.sound(scene.liminal64.music, is_music=True)
    reader.rule_sounds(scene)
    for obj, model in (*objects.items(), *((copy.source, copy.model) for copy in prefabs.copies())):
        user = model.selectable_name
        reader.rule_sounds(obj, user)
        model.speaker = reader.speaker(obj, user) if obj.type == "SPEAKER" else None
        model.foley = None if model.is_instance else reader.foley(obj, user)
    problems += _strips(scene)
    sounds = sorted(
        set(filter(None, reader.sounds.values())), key=lambda s: (s.name, s.waveform.channels)
    )
    return Audio(tuple(sounds), scene.audio_volume, music, scene.liminal64.music_volume)
