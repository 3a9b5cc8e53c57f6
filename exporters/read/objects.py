"""Reads the exported objects and their instances, as they stand on the scene's first frame."""

from collections import Counter
from dataclasses import replace

import bpy
import numpy as np

from ...addon.portals.query import is_portal
from ...addon.problems import Problem
from ...addon.tags import split_tags
from ..format.constants import MAX_OBJECTS
from ..limits import TooLargeError
from ..model.scene import Mesh, Object
from . import components, motion, omissions, physics
from .headroom import film_of
from .instances import Instance, Key, instances
from .lighting import read_light
from .meshes import MeshReader
from .prefabs import Prefabs


def _shows_itself(obj: bpy.types.Object) -> bool:
    """Say whether a render would show the object's own surface, and not only its copies."""
    is_pattern = obj.parent and obj.parent.instance_type in {"VERTS", "FACES"}
    hides = obj.is_instancer and not obj.show_instancer_for_render
    return not (is_pattern or hides or is_portal(obj))


class ObjectReader:
    def __init__(
        self,
        scene: bpy.types.Scene,
        depsgraph: bpy.types.Depsgraph,
        prefabs: Prefabs,
        problems: list[Problem],
    ) -> None:
        self._scene, self._depsgraph, self._problems = scene, depsgraph, problems
        self.film = film_of(scene, depsgraph, problems)
        self._meshes = MeshReader(problems, self.film, depsgraph.view_layer.material_override)
        self.materials = self._meshes.materials
        self._copy_counts: Counter[str] = Counter()
        self.objects: dict[bpy.types.Object, Object] = {}
        self.copies: dict[Key, Object] = {}
        self._prefabs = prefabs

    def read(self, exported: list[bpy.types.Object]) -> None:
        """Read `exported`, and leave the scene on its first frame."""
        self._scene.frame_set(self._scene.frame_start)  # even if it is there, so that keys count
        self._meshes.forget_addresses()
        members, namesakes = set(exported), Counter(obj.name for obj in exported)
        for obj in exported:
            name = obj.name_full if namesakes[obj.name] > 1 else obj.name
            model = self.objects[obj] = self._read_object(obj, name, obj.parent in members)
            model.mesh = self._read_mesh(obj)
        for obj, model in self.objects.items():
            model.parent = self.objects.get(obj.parent)
            model.constraints = components.read_constraints(obj, self.objects)
            model.portal = components.read_portal(obj, self.objects) if is_portal(obj) else None
        instancers = {obj for obj in exported if not is_portal(obj)}
        for instance in instances(self._depsgraph, instancers, self._prefabs.members):
            self._read_instance(instance)

    def adopt(self, instance: Instance) -> None:
        """Read an instance that first appears on the current frame."""
        self._meshes.forget_addresses()
        self._read_instance(instance)

    def mesh_now(self, obj: bpy.types.Object) -> Mesh | None:
        """Read a mesh again, after a change of its frame or its modifiers."""
        self._meshes.forget_addresses()
        return self._read_mesh(obj)

    def _read_mesh(self, obj: bpy.types.Object) -> Mesh | None:
        if obj.type != "MESH" or not _shows_itself(obj):
            return None
        return self._meshes.read(obj.evaluated_get(self._depsgraph), obj, self._is_seen(obj))

    def _is_seen(self, obj: bpy.types.Object) -> bool:
        """What no camera sees is still there, to be walked into."""
        layer = self._depsgraph.view_layer
        return obj.visible_camera and not obj.indirect_only_get(view_layer=layer)

    def _read_object(self, obj: bpy.types.Object, name: str, has_parent: bool) -> Object:
        evaluated = obj.evaluated_get(self._depsgraph)
        model = Object(
            name,
            np.array(evaluated.matrix_world),
            motion.local_matrix(evaluated, has_parent),
            hidden=not motion.is_visible(obj),
            physics=physics.read_object(obj, self._scene, self._problems),
            tags=split_tags(obj.liminal64.tags),
            properties=components.read_properties(obj, self._problems),
        )
        if obj.type == "LIGHT":
            model.light = read_light(evaluated, obj.name, self.film, self._problems)
        elif obj.type == "CAMERA":
            model.camera = components.read_camera(evaluated, self._scene, self._problems)
        return model

    def _read_instance(self, instance: Instance) -> None:
        evaluated, instancer = instance.evaluated, instance.instancer
        source, parent = evaluated.original, self.objects[instancer]
        if source != instancer and is_portal(source):
            message = (
                f'The portal "{source.name}" does not work inside the instance '
                f'"{instancer.name}". Make the instances real, and link the portals.'
            )
            self._problems.append(Problem("WARNING", message, instancer.name))
            return
        is_seen = source.visible_camera and self._is_seen(instancer)
        if is_seen:
            self._problems += omissions.generated(instance)
        mesh = (
            self._meshes.read(evaluated, instancer, is_seen) if evaluated.type == "MESH" else None
        )
        is_light = evaluated.type == "LIGHT"
        if (
            not mesh
            and not is_light
            and (source == instancer or source not in self._prefabs.members)
        ):
            return
        is_surface = source == instancer and source.type != "MESH" and not parent.mesh
        if is_surface and np.allclose(instance.local, np.identity(4), atol=1e-6):
            parent.mesh = mesh if _shows_itself(source) else None
            return

        self._copy_counts[parent.name] += 1
        if len(self.objects) + len(self.copies) >= MAX_OBJECTS:
            name, count = self._copy_counts.most_common(1)[0]
            raise TooLargeError(
                f"With its instances, the scene has more than {MAX_OBJECTS:,} objects, which is "
                f'the limit. "{name}" makes {count:,} or more: make fewer, or realize them.'
            )
        solidity = physics.read_object(source, self._scene, [])
        if parent.physics.collision != "AUTO":
            solidity = replace(solidity, collision=parent.physics.collision)
        copy = self.copies[instance.key] = Object(
            f"{parent.name}/{source.name}/{self._copy_counts[parent.name]}",
            instance.world,
            instance.local,
            parent,
            hidden=not instance.is_rendered,
            is_instance=True,
            mesh=mesh,
            light=read_light(evaluated, instancer.name, self.film, self._problems)
            if is_light
            else None,
            physics=replace(solidity, is_free=False),
            tags=split_tags(source.liminal64.tags) if source != instancer else (),
            properties=components.read_properties(source, self._problems)
            if source != instancer
            else {},
        )
        if evaluated.type == "CAMERA":
            copy.camera = components.read_camera(evaluated, self._scene, self._problems)
        self._prefabs.add(instance, copy)
