"""What the levels have in common: how each begins, and the piece of the star that ends it."""

import bpy
from bpy.types import Object, Scene

from ...addon.pieces.builder import do, ring
from ...addon.pieces.sounds import fill_foley
from ..kit import stage
from ..kit.model import Point
from . import music

TITLE = "The Way to Morning"
PIECES = "pieces"  # the variable that counts them
APART = 3 * stage.CLIP_END
"""Places that are this far from each other are joined only by portals."""
_COUNTER = do("SAY", text=f"Star: {{{PIECES}}} of 3", position="TOP_RIGHT", seconds=2.5)


def begin(start: Point) -> Object:
    """Set up a level, and return its player."""
    player, scene = stage.begin(TITLE, start), bpy.context.scene
    scene.frame_start, scene.frame_end = 1, stage.CYCLE
    scene.liminal64.music = music.dusk()
    scene.liminal64.portals.views, scene.liminal64.spare_objects = 3, 0
    scene.camera.location.y += 0.7  # out of the player's hat, for Blender's camera view
    fill_foley(player)
    stage.rule(scene, "START", do("SAVE"), _COUNTER)
    return player


def begin_with_no_player(eye: Point, target: Point) -> Object:
    """Set up a level that is only watched, and return its camera."""
    bpy.data.objects.remove(stage.begin(TITLE, eye))
    scene = bpy.context.scene
    scene.frame_start, scene.frame_end, scene.liminal64.spare_objects = 1, stage.CYCLE, 0
    bpy.data.objects.remove(scene.camera)
    scene.camera = stage.camera("Camera", eye, target)
    return scene.camera


def next_task(text: str) -> list[stage.Action]:
    return [stage.task(text), ring("Notice")]


def piece_of_star(number: int, place: Point, following: Scene, words: str) -> Object:
    """Add a piece, which hums so that it can be found by ear. Taking it ends the level."""
    zone = stage.trigger(f"Piece {number}", place, (1.4, 1.4, 1.4))
    zone.scale, zone.empty_display_size = (1, 1, 1), 0.7
    star = stage.star(f"Piece {number} Star", (0, 0, 0), 0.55)
    stage.spin(star)
    hum = stage.add(f"Piece {number} Hum", bpy.data.speakers.new("Hum"))
    hum.data.sound, hum.data.volume, hum.data.distance_reference = music.shimmer(), 0.5, 2
    star.parent = hum.parent = zone
    stage.rule(
        zone,
        "ENTER",
        do("SET", variable=PIECES, value=number),
        do("HIDE"),
        do("STOP_SOUND"),
        ring("Fanfare"),
        do("FREEZE"),
        stage.task(""),
        _COUNTER,
        stage.say(words),
        do("WAIT", seconds=3),
        do("GO_TO_LEVEL", level=following),
        once=True,
    )
    return zone


def _kind(obj: Object) -> str:
    while obj.parent:
        obj = obj.parent
    family = [obj, *obj.children_recursive]
    if obj.liminal64.player.enabled or any(each.type == "ARMATURE" for each in family):
        return "Cast"
    if obj.liminal64.portal.enabled:
        return "Portals"
    if obj.rigid_body or any(each.liminal64.rules for each in family):
        return "Puzzle"
    return "Scenery" if obj.type in {"MESH", "FONT"} else "Stage"


def tidy(scene: Scene) -> None:
    """Sort the level's objects into collections, for whoever takes it apart."""
    collections: dict[str, bpy.types.Collection] = {}
    for obj in sorted(scene.collection.objects, key=_kind):
        if (kind := _kind(obj)) not in collections:
            collections[kind] = bpy.data.collections.new(f"{scene.name}: {kind}")
            scene.collection.children.link(collections[kind])
        collections[kind].objects.link(obj)
        scene.collection.objects.unlink(obj)
    scene.frame_set(1)
