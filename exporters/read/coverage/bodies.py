"""Rigid bodies, their world and their joints."""

from typing import Any

from .rows import DETAIL, Gap, Row, Site

_SOLVER = "it tunes Blender's solver, and the game has its own"
_WIDE_MARGIN = 0.1  # metres


def _misses_a_body(rigid: Any, site: Site) -> bool:
    """Say whether it shares no collision collection with one of the dynamic bodies."""
    own = rigid.collision_collections[:]
    return any(not any(map(min, own, theirs)) for theirs in site.bodies)


def _keeps_its_distance(rigid: Any, site: Site) -> bool:
    """Blender keeps the margin of a box, a sphere, a capsule or a cylinder inside the shape."""
    is_outside = rigid.collision_shape in {"MESH", "CONE"} or (
        rigid.collision_shape == "CONVEX_HULL" and rigid.use_margin
    )
    return bool(site.bodies and is_outside and rigid.collision_margin > _WIDE_MARGIN)


ROWS = {
    "RigidBodyObject": Row(
        """type enabled kinematic mass use_deactivation use_start_deactivated linear_damping
        angular_damping friction restitution""",
        {
            "collision_shape use_deform": None,
            "collision_collections": Gap(
                _misses_a_body,
                "{object} meets every body in the game, whatever its Collision Collections say. "
                "To let things through it, set its Collision to None in the N64 tab.",
                "WARNING",
            ),
            "use_margin collision_margin": Gap(
                _keeps_its_distance,
                "Bodies touch the surface of {object} in the game, whatever its Collision Margin. "
                "Make the mesh larger instead.",
            ),
        },
        {_SOLVER: "mesh_source deactivate_linear_velocity deactivate_angular_velocity"},
    ),
    "RigidBodyWorld": Row(
        "effector_weights",
        {
            "enabled collection": Gap(
                lambda world, site: site.bodies and not (world.enabled and world.collection),
                "Bodies move in the game, although the Rigid Body World is off or empty. To keep "
                "one still, make it Passive.",
            ),
            "time_scale": Gap(
                lambda world, site: site.bodies and abs(world.time_scale - 1) > 0.01,
                "Bodies move at their true speed in the game, whatever the Speed of the Rigid Body "
                "World. Change the scene's gravity instead.",
                "WARNING",
            ),
            "point_cache": Gap(
                lambda world, site: (
                    site.bodies and world.point_cache.frame_start > site.scene.frame_start + 1
                ),
                "Bodies move from the first frame in the game, whatever the Simulation Start of "
                "the Rigid Body World. To hold one until later, key its Animated box.",
                "WARNING",
            ),
            "constraints": None,
        },
        {_SOLVER: "substeps_per_frame solver_iterations use_split_impulse"},
    ),
    "EffectorWeights": Row(
        "gravity all",
        no_effect={
            DETAIL: """apply_to_hair_growing collection force vortex magnetic wind curve_guide
            texture harmonic charge lennardjones boid turbulence drag smokeflow"""
        },
    ),
    "RigidBodyConstraint": Row(
        reported={
            "type enabled object1 object2": Gap(
                lambda joint, _: joint.enabled and joint.object1 and joint.object2,
                "The game has no joints, so the bodies that {object} joins move freely. For a "
                "door or a lever, key its motion and play that with a rule.",
                "WARNING",
            )
        },
        no_effect={
            DETAIL: """spring_type disable_collisions use_breaking breaking_threshold
            use_override_solver_iterations solver_iterations use_limit_lin_x use_limit_lin_y
            use_limit_lin_z use_limit_ang_x use_limit_ang_y use_limit_ang_z use_spring_x
            use_spring_y use_spring_z use_spring_ang_x use_spring_ang_y use_spring_ang_z
            use_motor_lin use_motor_ang limit_lin_x_lower limit_lin_x_upper limit_lin_y_lower
            limit_lin_y_upper limit_lin_z_lower limit_lin_z_upper limit_ang_x_lower
            limit_ang_x_upper limit_ang_y_lower limit_ang_y_upper limit_ang_z_lower
            limit_ang_z_upper spring_stiffness_x spring_stiffness_y spring_stiffness_z
            spring_stiffness_ang_x spring_stiffness_ang_y spring_stiffness_ang_z spring_damping_x
            spring_damping_y spring_damping_z spring_damping_ang_x spring_damping_ang_y
            spring_damping_ang_z motor_lin_target_velocity motor_lin_max_impulse
            motor_ang_target_velocity motor_ang_max_impulse"""
        },
    ),
}
