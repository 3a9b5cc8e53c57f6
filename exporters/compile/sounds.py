"""Compiles the sounds' records. Their samples go into files of their own."""

from dataclasses import fields

from ..format import sounds as records
from ..format.schema import NONE, Row
from ..format.sounds import SpeakerFlag
from ..model.scene import Array, Scene
from ..model.sounds import Foley, Sound, Speaker
from .text import Text


def compile_sounds(scene: Scene, text: Text) -> dict[str, Array]:
    """A scene with no sound has no records at all, whatever speakers it has."""
    audio = scene.audio
    numbers: dict[Sound | None, int] = {sound: n for n, sound in enumerate(audio.sounds)}
    numbers[None] = NONE

    def row(number: int, part: Speaker | Foley) -> Row:
        values = {field.name: getattr(part, field.name) for field in fields(part)}
        if "autoplay" in values:
            values["flags"] = values.pop("autoplay") * SpeakerFlag.AUTOPLAY
        sounds = {name: numbers[v] for name, v in values.items() if isinstance(v, Sound | None)}
        return {"object": number, **values, **sounds}

    objects = list(enumerate(scene.objects if audio.sounds else ()))
    settings = {
        "volume": audio.volume,
        "music": numbers[audio.music],
        "music_volume": audio.music_volume,
    }
    return {
        "SNDS": records.SOUNDS.table(
            {
                "name": text.add(sound.name),
                "file": text.add(sound.waveform.file),
                "frames": sound.waveform.frames,
                "channels": sound.waveform.channels,
            }
            for sound in audio.sounds
        ),
        "AUDI": records.AUDIO.table([settings] * bool(audio.sounds)),
        "SPKR": records.SPEAKERS.table(row(n, obj.speaker) for n, obj in objects if obj.speaker),
        "FOLY": records.FOLEY.table(row(n, obj.foley) for n, obj in objects if obj.foley),
    }
