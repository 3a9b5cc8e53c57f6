"""The one declaration of scene.l64. It imports nothing else of the extension.

The exporter's arrays come from it directly. tools/generate_format.py writes the runtime's records,
the loader's table and docs/format-records.md from it.
"""

from . import clips, hud, materials, meshes, objects, physics, rigs, rooms, rules, sounds, surfaces

SECTIONS = (
    *objects.SECTIONS,
    *meshes.SECTIONS,
    *materials.SECTIONS,
    *physics.SECTIONS,
    *rules.SECTIONS,
    *clips.SECTIONS,
    *rigs.SECTIONS,
    *surfaces.SECTIONS,
    *hud.SECTIONS,
    *sounds.SECTIONS,
    *rooms.SECTIONS,
    objects.TEXT,
)
"""In the order of the file."""
