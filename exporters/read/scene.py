"""Reads a whole scene into the plain model, and leaves it as it was."""

from pathlib import Path

import bpy

from ...addon import versions
from ...addon.cameras import active_cameras, camera_cuts
from ...addon.constraints import graph, upkeep
from ...addon.levels import first_of
from ...addon.portals import query as portals
from ...addon.problems import Problem
from ...addon.rules.level import Level
from ...addon.visibility import exported_objects
from ...addon.walls import query as walls
from ...addon.walls import strays
from .. import limits
from ..format.constants import MAX_OBJECTS
from ..model import rigging, stand_ins
from ..model.scene import Object, Scene, Vector
from . import characters, exits, followers, motion, omissions, physics, reshaping
from .borrow import borrowed
from .clips import ClipReader
from .coverage.survey import survey
from .hud import read_font
from .lighting import read_world
from .objects import ObjectReader
from .prefabs import Prefabs
from .rigs import RigReader
from .rules import read_rules
from .sounds import read_audio
from .surfaces import SurfaceReader

UNTITLED = "untitled"
_BRIGHT_WORLD = 0.25  # a world this bright is light enough for a scene


def title_of(scene: bpy.types.Scene) -> str:
    return first_of(scene).liminal64.title.strip() or Path(bpy.data.filepath).stem or UNTITLED


def read_scene(
    scene: bpy.types.Scene, view_layer: bpy.types.ViewLayer, problems: list[Problem]
) -> Scene:
    """Return the scene, and add what is wrong with it to `problems`.

    Raises TooLargeError as soon as the scene is seen to be past a limit.
    """
    view_layer.update()
    members = {obj for obj in exported_objects(view_layer) if not walls.is_wall(obj)}
    cameras = {camera for camera in active_cameras(scene) if camera.type == "CAMERA"}
    exported = sorted(members | cameras, key=lambda obj: obj.name_full)
    limits.require(len(exported), MAX_OBJECTS, "objects", "Join or remove some")
    upkeep.refresh(exported)
    problems += omissions.problems(scene, [obj for obj in exported if obj in members])
    problems += survey(scene, view_layer, exported)
    prefabs = Prefabs(exported)
    sources = {*exported, *prefabs.members}
    gaits = characters.gaits_of(scene, sources)
    clips = ClipReader(scene, sources, gaits, problems)
    with (
        borrowed(scene, view_layer, members),
        upkeep.settled(scene),
        clips.waiting(view_layer.depsgraph),
    ):
        problems += versions.problems(scene) + walls.problems(scene)
        problems += graph.problems(scene, view_layer) + portals.problems(scene, view_layer)
        reader = ObjectReader(scene, view_layer.depsgraph, prefabs, problems)
        surfaces = SurfaceReader(scene, view_layer.depsgraph, reader.film, clips.on_surfaces)
        surfaces.read(reader.materials)
        reader.read(exported)
        problems += strays.problems(scene, view_layer)
        sampler = motion.Sampler(
            scene, view_layer.depsgraph, reader.objects, reader.copies, reader.adopt
        )
        sample_frames = sampler.sample()
        rigs = RigReader(scene, view_layer.depsgraph, clips, problems)
        rigs.read(reader, sample_frames)
        for obj, each in reader.objects.items():
            if each.switches_body:
                each.physics = physics.read_object(obj, scene, problems, switches=True)
        problems += reshaping.problems(scene, view_layer.depsgraph, exported)
        problems += [*followers.problems(reader.objects), *omissions.frozen(sampler.frozen)]

    # Blender lists instancers in the order of their making, on which the file must not depend.
    copies = sorted(reader.copies.values(), key=lambda copy: copy.parent.name)
    objects = [*reader.objects.values(), *copies]
    prefabs.restore_parents()
    rigs.attach(reader.objects, prefabs)
    problems += rigs.frozen_copies(reader.copies)
    surfaces.attach(reader.objects, prefabs)
    problems += _all_hidden(objects)
    cuts = [
        (float(frame - scene.frame_start), reader.objects[camera])
        for frame, camera in camera_cuts(scene)
        if camera in cameras
    ]
    world = view_layer.world_override or scene.world
    sky, world_light = read_world(world, reader.film, problems)
    settings = scene.liminal64
    arrivals = Level(scene, view_layer).arrivals
    travels = any(obj.portal and obj.portal.time_offset for obj in objects)
    model = Scene(
        title=title_of(scene),
        objects=objects,
        camera=cuts[0][1] if cuts else _find_camera(objects, problems),
        cuts=cuts[1:],
        sample_frames=sample_frames,
        frames_per_second=motion.frames_per_second(scene),
        frame_count=scene.frame_end - scene.frame_start + 1,
        loops=settings.use_loop,
        clears=settings.use_clear,
        uses_occlusion=settings.use_occlusion,
        background=tuple(settings.fog_color) if settings.use_fog else sky,
        ambient=_find_light(objects, world_light, problems),
        fog_start=settings.fog_start if settings.use_fog else 0.0,
        spare_objects=settings.spare_objects,
        portal_depth=settings.portals.depth,
        portal_views=settings.portals.views,
        portal_color=tuple(settings.portals.color),
        history=settings.history if travels else 0.0,
        physics=physics.read_scene(scene),
        rules=read_rules(scene, reader.objects, prefabs, problems),
        clips=clips.clips(reader.objects, prefabs),
        arrivals=frozenset(reader.objects[obj] for obj in arrivals & reader.objects.keys()),
        audio=read_audio(scene, reader.objects, prefabs, problems),
    )
    rigs.sockets.add_to(model)
    problems += [*rigging.settle(model), *rigs.warnings(model.objects)]
    characters.enlist(model, gaits, reader.objects, prefabs)
    physics.add_player_mesh(model)
    problems += exits.problems(model)
    model.font = read_font(scene, model, problems)
    return model


def _all_hidden(objects: list[Object]) -> list[Problem]:
    meshes = [obj for obj in objects if obj.mesh]
    if not meshes or any(obj.motion or not obj.hidden for obj in meshes):
        return []
    name = meshes[0].selectable_name
    message = (
        f'The game shows nothing, since "{name}" and every other mesh is disabled in renders. '
        "Turn on their camera icons in the Outliner."
    )
    return [Problem("WARNING", message, name)]


def _find_camera(objects: list[Object], problems: list[Problem]) -> Object:
    """Return a camera for a scene that has no active one, adding it to `objects` if need be."""
    if camera := next((obj for obj in objects if obj.camera), None):
        message = f'The scene has no active camera, so "{camera.name}" is used.'
        problems.append(Problem("NOTE", message, camera.name))
        return camera
    has_player = any(obj.physics and obj.physics.is_player for obj in objects)
    if not has_player:
        message = "The scene has no camera, so the game looks at all of it. Add one, or a player."
        problems.append(Problem("NOTE", message))
    objects.append(stand_ins.camera(objects, has_player))
    return objects[-1]


def _find_light(objects: list[Object], world_color: Vector, problems: list[Problem]) -> Vector:
    """Return the ambient light, and add a sun to `objects` if they would be left in the dark."""
    has_light = any(obj.light and (obj.motion or not obj.hidden) for obj in objects)
    needs_light = any(s.material.lit for obj in objects if obj.mesh for s in obj.mesh.surfaces)
    if has_light or not needs_light or max(world_color) >= _BRIGHT_WORLD:
        return world_color
    problems.append(Problem("NOTE", "The scene has no light, so the game adds a sun."))
    objects.append(stand_ins.sun())
    return tuple(max(channel, stand_ins.AMBIENT) for channel in world_color)
