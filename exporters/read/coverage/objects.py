"""Objects, their geometry, and what evaluates it."""

from typing import Any

from ....addon.physics import is_dynamic
from .rows import (
    DETAIL,
    INTERFACE,
    OUTPUT,
    QUALITY,
    SHADOWS,
    Gap,
    Row,
    Site,
    changing_paths,
    is_keyed,
)

_FIRST_FRAME = "so the game keeps it as it is on the first frame"
WARPING = {"CAST", "CURVE", "HOOK", "LATTICE", "MESH_DEFORM", "SIMPLE_DEFORM", "WARP", "WAVE"}
"""The modifiers that move vertices far."""
MESH_CHANGES = (
    f"The mesh of {{object}} changes over time, {_FIRST_FRAME}. Animate it with an armature, as "
    "several objects, or in its material."
)


def _holds_out(obj: Any, site: Site) -> bool:
    in_layer = not site.is_copied and obj.holdout_get(view_layer=site.layer)
    return bool(obj.type == "MESH" and (obj.is_holdout or obj.is_shadow_catcher or in_layer))


def _pushes_bodies(obj: Any, site: Site) -> bool:
    return bool(site.bodies and obj.field and obj.field.type != "NONE")


def _reshapes(modifier: Any, _: Site) -> bool:
    path = modifier.path_from_id()
    keyed = (each for each in changing_paths(modifier.id_data) if each.startswith(path))
    has_keys = modifier.type != "NODES" and any(not p.endswith("show_viewport") for p in keyed)
    return has_keys or modifier.type in SIMULATING_MODIFIERS.split()


def _is_undrawn(settings: Any, _: Site) -> bool:
    is_strands = settings.render_type == "PATH" and settings.type == "HAIR"
    return bool(settings.count and (is_strands or settings.render_type in {"HALO", "LINE"}))


_BODY_CONSTANTS = [
    f"rigid_body.{name}"
    for name in ("mass", "friction", "restitution", "linear_damping", "angular_damping")
]
_OBJECT = Row(
    """data parent parent_type parent_vertices parent_bone parent_bone_head_tail_factor
    use_parent_final_indices track_axis up_axis material_slots active_material location
    rotation_quaternion rotation_axis_angle rotation_euler rotation_mode scale dimensions
    delta_location delta_rotation_euler delta_rotation_quaternion delta_scale matrix_world
    matrix_local matrix_basis matrix_parent_inverse modifiers constraints vertex_groups
    empty_display_size add_rest_position_attribute particle_systems hide_viewport hide_render
    show_instancer_for_render show_instancer_for_viewport visible_camera visible_diffuse
    instance_type use_instance_vertices_rotation use_instance_faces_scale instance_faces_scale
    instance_collection pose show_only_shape_key active_shape_key active_shape_key_index
    use_simulation_cache collision""",
    {
        "animation_data": Gap(
            is_keyed("visible_camera", "material_slots", "instance_", *_BODY_CONSTANTS),
            f"A keyed setting of {{object}} cannot change in play, {_FIRST_FRAME}. Key its "
            "transform or its Disable in Renders instead.",
        ),
        "is_holdout is_shadow_catcher": Gap(
            _holds_out,
            "{object} is a holdout or a shadow catcher, which the game draws like any other mesh. "
            "To hide it, turn off Ray Visibility > Camera.",
            "WARNING",
        ),
        "light_linking": Gap(
            lambda obj, _: obj.type == "LIGHT" and obj.light_linking.receiver_collection,
            "{object} lights everything in the game, whatever its Light Linking says. Bake the "
            "lighting to keep that.",
            "WARNING",
        ),
        "field": Gap(
            _pushes_bodies,
            "The force field of {object} moves no body in the game. Push bodies with a rule.",
            "WARNING",
        ),
        "rigid_body": Gap(
            lambda obj, site: site.is_copied and is_dynamic(obj),
            "{name} is a rigid body inside the instance {object}, where it does not move. Use "
            "Object > Apply > Make Instances Real.",
            "WARNING",
        ),
        "rigid_body_constraint soft_body color pass_index": None,
    },
    {
        INTERFACE: """use_camera_lock_parent active_material_index lock_location lock_rotation
        lock_rotation_w lock_rotations_4d lock_scale empty_display_type empty_image_offset
        image_user empty_image_depth show_empty_image_perspective show_empty_image_orthographic
        show_empty_image_only_axis_aligned use_empty_image_alpha empty_image_side hide_select
        hide_surface_pick display_type show_bounds display_bounds_type show_name show_axis
        show_texture_space show_wire show_all_edges show_transparent show_in_front display
        use_shape_key_edit_mode use_mesh_mirror_x use_mesh_mirror_y use_mesh_mirror_z
        animation_visualization motion_path selection_sets active_selection_set""",
        SHADOWS: """hide_probe_volume hide_probe_sphere hide_probe_plane visible_glossy
        visible_transmission visible_volume_scatter visible_shadow visible_raycast cycles
        shadow_terminator_normal_offset shadow_terminator_geometry_offset
        shadow_terminator_shading_offset""",
        DETAIL: "shader_effects grease_pencil_modifiers use_grease_pencil_lights lineart",
        OUTPUT: "lightgroup",
    },
)

_RESHAPED = Gap(is_keyed("key_blocks", "eval_time", "vertices"), MESH_CHANGES)

ROWS = {
    "Object": _OBJECT,
    "Mesh": Row(
        """vertices edges loops polygons vertex_normals polygon_normals corner_normals
        loop_triangles loop_triangle_polygons uv_layers vertex_colors skin_vertices attributes
        color_attributes shape_keys use_auto_texspace auto_texspace texspace_location
        texspace_size materials""",
        {
            "animation_data": _RESHAPED,
            "texture_mesh texco_mesh": Gap(
                lambda mesh, _: mesh.texture_mesh or mesh.texco_mesh,
                "{object} takes its Generated coordinates from its own shape in the game, and not "
                "from its Texture Mesh. Give it a UV map.",
            ),
        },
        {
            INTERFACE: """uv_layer_clone uv_layer_clone_index uv_layer_stencil
            uv_layer_stencil_index remesh_voxel_size remesh_voxel_adaptivity use_remesh_fix_poles
            use_remesh_preserve_volume use_remesh_preserve_attributes remesh_mode use_mirror_x
            use_mirror_y use_mirror_z use_mirror_vertex_groups use_mirror_topology radial_symmetry
            use_paint_bone_selection use_paint_mask use_paint_mask_vertex""",
            QUALITY: "cycles",
        },
    ),
    "Key": Row(
        "reference_key key_blocks user use_relative eval_time", {"animation_data": _RESHAPED}
    ),
    "ShapeKey": Row(
        "name value interpolation vertex_group relative_key mute slider_min slider_max data points",
        no_effect={INTERFACE: "lock_shape select"},
    ),
    "Modifier": Row(
        "show_viewport show_render use_apply_on_spline",
        {"type": Gap(_reshapes, MESH_CHANGES)},
        {INTERFACE: "name show_in_editmode show_on_cage show_expanded is_active use_pin_to_last"},
    ),
    "Constraint": Row(
        "owner_space target_space space_object space_subtarget mute enabled influence",
        no_effect={INTERFACE: "name show_expanded active"},
    ),
    "Collection": Row(
        """instance_offset objects all_objects children collection_objects collection_children
        hide_render importer""",
        no_effect={
            INTERFACE: "exporters active_exporter_index hide_select hide_viewport color_tag",
            DETAIL: """lineart_usage lineart_use_intersection_mask lineart_intersection_mask
            lineart_intersection_priority use_lineart_intersection_priority""",
        },
    ),
    "ParticleSystem": Row(
        """settings particles child_particles seed child_seed use_hair_dynamics cloth
        reactor_target_object reactor_target_particle_system use_keyed_timing targets
        vertex_group_density invert_vertex_group_density vertex_group_velocity
        invert_vertex_group_velocity vertex_group_length invert_vertex_group_length
        vertex_group_clump invert_vertex_group_clump vertex_group_kink invert_vertex_group_kink
        vertex_group_roughness_1 invert_vertex_group_roughness_1 vertex_group_roughness_2
        invert_vertex_group_roughness_2 vertex_group_roughness_end
        invert_vertex_group_roughness_end vertex_group_size invert_vertex_group_size
        vertex_group_tangent invert_vertex_group_tangent vertex_group_rotation
        invert_vertex_group_rotation vertex_group_field invert_vertex_group_field
        vertex_group_twist invert_vertex_group_twist point_cache parent""",
        no_effect={INTERFACE: "name active_particle_target active_particle_target_index"},
    ),
    "ParticleSettings": Row(
        """texture_slots use_react_start_end use_react_multiple use_regrow_hair show_unborn use_dead
        use_emit_random use_even_distribution use_die_on_collision use_size_deflect use_rotations
        use_dynamic_rotation use_multiply_size_mass use_advanced_hair lock_boids_to_surface
        invert_grid hexagonal_grid apply_effector_to_children create_long_hair_children
        apply_guide_to_children use_self_effect type emit_from distribution physics_type
        rotation_mode angular_velocity_mode react_event use_parent_particles
        use_collection_pick_random use_collection_count use_global_instance use_rotation_instance
        use_scale_instance use_whole_collection display_method display_percentage child_type
        hair_step bending_random keys_step integrator kink kink_axis frame_start frame_end lifetime
        lifetime_random time_tweak timestep use_adaptive_subframes subframes courant_target
        jitter_factor effect_hair count userjit grid_resolution grid_random effector_amount
        normal_factor object_factor factor_random particle_factor tangent_factor tangent_phase
        reactor_factor object_align_factor angular_velocity_factor phase_factor
        rotation_factor_random phase_factor_random hair_length mass particle_size size_random
        collision_collection drag_factor brownian_factor damping length_random child_percent
        rendered_child_count virtual_parents child_size child_size_random child_radius
        child_roundness clump_factor clump_shape use_clump_curve clump_curve use_clump_noise
        clump_noise_size kink_amplitude kink_amplitude_clump kink_amplitude_random kink_frequency
        kink_shape kink_flat kink_extra_steps kink_axis_random roughness_1 roughness_1_size
        roughness_2 roughness_2_size roughness_2_threshold roughness_endpoint roughness_end_shape
        use_roughness_curve roughness_curve child_length child_length_threshold child_parting_factor
        child_parting_min child_parting_max branch_threshold keyed_loops use_modifier_stack
        instance_collection instance_weights instance_object boids fluid effector_weights
        animation_data force_field_1 force_field_2 twist use_twist_curve twist_curve""",
        {
            "render_type": Gap(
                _is_undrawn,
                "The console cannot draw the strands or points of the particles on {object}. Have "
                "them render as an object or a collection.",
            )
        },
        {
            INTERFACE: """active_texture active_texture_index show_guide_hairs show_hair_grid
            show_velocity show_size show_health show_number display_color display_size display_step
            color_maximum active_instanceweight active_instanceweight_index""",
            DETAIL: """use_hair_bspline use_absolute_path_time use_render_adaptive
            use_velocity_length use_strand_primitive render_step adaptive_angle adaptive_pixel
            material material_slot line_length_tail line_length_head path_start path_end trail_count
            use_close_tip shape root_radius tip_radius radius_scale""",
        },
    ),
}

# Blender itself evaluates the settings of each kind of modifier and constraint, so each kind is
# listed whole.
EVALUATED_MODIFIERS = """DATA_TRANSFER NORMAL_EDIT WEIGHTED_NORMAL UV_PROJECT UV_WARP
    VERTEX_WEIGHT_EDIT VERTEX_WEIGHT_MIX VERTEX_WEIGHT_PROXIMITY ARRAY BEVEL BOOLEAN DECIMATE
    EDGE_SPLIT NODES MASK MIRROR MULTIRES REMESH SCREW SKIN SOLIDIFY SUBSURF TRIANGULATE
    VOLUME_TO_MESH WELD WIREFRAME ARMATURE CAST CURVE DISPLACE HOOK LAPLACIANDEFORM LATTICE
    MESH_DEFORM SHRINKWRAP SIMPLE_DEFORM SMOOTH CORRECTIVE_SMOOTH LAPLACIANSMOOTH SURFACE_DEFORM
    WARP COLLISION PARTICLE_SYSTEM SURFACE BUILD WAVE OCEAN EXPLODE PARTICLE_INSTANCE MESH_CACHE
    MESH_SEQUENCE_CACHE"""
"""If the result changes over time, that is found by looking at it."""
SIMULATING_MODIFIERS = "CLOTH SOFT_BODY FLUID DYNAMIC_PAINT"
"""Their result changes only if frames are played in order, so they are always reported."""
UNDRAWN_MODIFIERS = ("GREASE_PENCIL_", "LINEART", "MESH_TO_VOLUME", "VOLUME_DISPLACE")
"""How the kinds start that belong to objects which the console cannot draw."""
SAMPLED_CONSTRAINTS = """CAMERA_SOLVER FOLLOW_TRACK OBJECT_SOLVER COPY_LOCATION COPY_ROTATION
    COPY_SCALE COPY_TRANSFORMS LIMIT_DISTANCE LIMIT_LOCATION LIMIT_ROTATION LIMIT_SCALE
    MAINTAIN_VOLUME TRANSFORM TRANSFORM_CACHE CLAMP_TO DAMPED_TRACK IK LOCKED_TRACK SPLINE_IK
    STRETCH_TO TRACK_TO ACTION ARMATURE CHILD_OF FLOOR FOLLOW_PATH PIVOT SHRINKWRAP
    GEOMETRY_ATTRIBUTE"""
