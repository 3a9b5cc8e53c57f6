"""Scenes, view layers, cameras and colour management."""

from typing import Any

from .rows import DETAIL, INTERFACE, OUTPUT, QUALITY, Gap, Row, Site, is_keyed

_USUAL_VIEWS = ("Standard", "AgX", "Filmic", "Khronos PBR Neutral")
_PLAIN_COMPOSITING = {
    "R_LAYERS",
    "COMPOSITE",
    "VIEWER",
    "REROUTE",
    "FRAME",
    "GROUP_OUTPUT",
    "DENOISE",
}


def _has_picture_strip(scene: Any) -> bool:
    editor = scene.sequence_editor
    strips = editor and (
        editor.strips_all if hasattr(editor, "strips_all") else editor.sequences_all
    )
    return any(each.type != "SOUND" and not each.mute for each in strips or ())


def _is_composited(render: Any, site: Site) -> bool:
    scene: Any = site.scene
    if hasattr(scene, "compositing_node_group"):
        tree = scene.compositing_node_group
    else:
        tree = scene.node_tree if scene.use_nodes else None
    nodes = (n for n in tree.nodes if any(s.is_linked for s in n.outputs)) if tree else ()
    has_effects = len(getattr(scene, "compositor_effects", ())) > 0
    return bool(render.use_compositing) and (
        has_effects or any(n.type not in _PLAIN_COMPOSITING and not n.mute for n in nodes)
    )


def _is_graded(view: Any, _: Site) -> bool:
    is_balanced = getattr(view, "use_white_balance", False)
    has_look = view.look != "None" and not view.look.endswith(("Medium Contrast", "Base Contrast"))
    is_unusual = view.view_transform not in _USUAL_VIEWS or abs(view.gamma - 1) > 0.01
    return bool(is_unusual or has_look or is_balanced or view.use_curve_mapping)


ROWS = {
    "Scene": Row(
        """camera world objects frame_start frame_end use_custom_simulation_range
        simulation_frame_start simulation_frame_end rigidbody_world gravity use_gravity render
        timeline_markers view_settings view_layers collection cycles audio_distance_model
        audio_volume""",
        {
            "background_set node_tree use_nodes compositing_node_group compositor_effects": None,
            "sequence_editor": None,
            "animation_data": Gap(
                is_keyed(
                    "gravity",
                    "use_gravity",
                    "rigidbody_world",
                    "view_settings",
                    "cycles.film_exposure",
                    "audio_volume",
                ),
                "The keyed gravity, simulation, exposure or volume of {name} cannot change in "
                "play, so the game keeps one value. Use a rule instead.",
            ),
        },
        {
            INTERFACE: """frame_current frame_subframe frame_float lock_frame_selection_to_range
            use_preview_range frame_preview_start frame_preview_end show_subframe
            show_keys_from_selected_only sync_mode keying_sets keying_sets_all tool_settings
            unit_settings safe_areas transform_orientation_slots cursor use_audio use_audio_scrub
            grease_pencil annotation active_clip display time_jump_unit time_jump_delta
            allow_preroll wrap_timeline_navigation playback_loop_mode""",
            OUTPUT: "frame_step use_stamp_note display_settings sequencer_colorspace_settings",
            QUALITY: "eevee hydra cycles_curves grease_pencil_settings",
            "the game has no Doppler effect": "audio_doppler_speed audio_doppler_factor",
        },
    ),
    "RenderSettings": Row(
        """resolution_x resolution_y pixel_aspect_x pixel_aspect_y fps fps_base frame_map_old
        frame_map_new engine use_simplify simplify_subdivision simplify_child_particles
        simplify_subdivision_render simplify_child_particles_render use_simplify_normals""",
        {
            "use_compositing": Gap(
                _is_composited,
                "The console has no compositor, so the game lacks the effects that the scene's "
                "nodes add. Use Fog, or a picture shown by a rule.",
            ),
            "use_sequencer": Gap(
                lambda render, site: render.use_sequencer and _has_picture_strip(site.scene),
                "A render shows the sequencer's strips, and the game shows the scene alone. Show "
                "pictures and text with rules.",
            ),
            "use_freestyle": Gap(
                lambda render, _: render.use_freestyle,
                "The console draws no Freestyle lines. For an outline, use a Solidify modifier "
                "with flipped normals and a material that culls back faces.",
            ),
        },
        {
            OUTPUT: """image_settings resolution_percentage ppm_factor ppm_base ffmpeg
            film_transparent use_border border_min_x border_min_y border_max_x border_max_y
            use_crop_to_border use_placeholder use_overwrite use_file_extension filepath
            use_render_cache use_stamp_time use_stamp_date use_stamp_frame use_stamp_frame_range
            use_stamp_camera use_stamp_lens use_stamp_scene use_stamp_note use_stamp_marker
            use_stamp_filename use_stamp_sequencer_strip use_stamp_render_time stamp_note_text
            use_stamp use_stamp_labels metadata_input use_stamp_memory use_stamp_hostname
            stamp_font_size stamp_foreground stamp_background use_single_layer views stereo_views
            use_multiview views_format save_output""",
            QUALITY: """dither_intensity filter_size threads threads_mode use_high_quality_normals
            use_persistent_data anisotropic_filter use_texture_cache use_auto_generate_texture_cache
            compositor_device compositor_precision compositor_denoise_device
            compositor_denoise_preview_quality compositor_denoise_final_quality
            use_compositor_frames_cache""",
            "it stands in for the frames that a film lacks and a game has": """use_motion_blur
            motion_blur_shutter motion_blur_position motion_blur_shutter_curve""",
            INTERFACE: """preview_pixel_size use_lock_interface bake_type
            use_bake_selected_to_active use_bake_clear bake_margin bake_margin_type bake_bias
            use_bake_multires use_bake_lores_mesh bake_samples use_bake_user_scale bake_user_scale
            bake sequencer_gl_preview use_sequencer_override_scene_strip""",
            DETAIL: """hair_type hair_subdiv simplify_volumes simplify_gpencil
            simplify_gpencil_onplay simplify_gpencil_antialiasing simplify_gpencil_view_fill
            simplify_gpencil_modifier simplify_gpencil_shader_fx simplify_gpencil_tint
            line_thickness_mode line_thickness""",
        },
    ),
    "ColorManagedViewSettings": Row(
        "exposure",
        {
            "view_transform look gamma use_curve_mapping use_white_balance": Gap(
                _is_graded,
                "The game shows colours as the Standard view does, without the scene's View "
                "Transform, Look, Gamma, Curves or White Balance. Reset those under Render "
                "Properties > Color Management, and change the lights instead.",
            )
        },
        {
            DETAIL: """curve_mapping white_balance_temperature white_balance_tint
            white_balance_whitepoint""",
            INTERFACE: "use_hdr_view",
        },
    ),
    "ColorManagedDisplaySettings": Row(no_effect={OUTPUT: "display_device emulation"}),
    "ViewLayer": Row(
        "material_override world_override layer_collection objects depsgraph",
        {
            "use_solid use_sky": Gap(
                lambda layer, _: not (layer.use_solid and layer.use_sky),
                "The game shows the surfaces and the world that the view layer {name} filters "
                "out. Disable the objects in renders, or make the world black.",
            )
        },
        {
            OUTPUT: """name use pass_alpha_threshold eevee cycles aovs active_aov active_aov_index
            lightgroups active_lightgroup active_lightgroup_index use_pass_cryptomatte_object
            use_pass_cryptomatte_material use_pass_cryptomatte_asset pass_cryptomatte_depth
            use_pass_cryptomatte_accurate use_pass_combined use_pass_z use_pass_vector
            use_pass_position use_pass_normal use_pass_uv use_pass_mist use_pass_object_index
            use_pass_material_index use_pass_shadow use_pass_ambient_occlusion use_pass_emit
            use_pass_environment use_pass_diffuse_direct use_pass_diffuse_indirect
            use_pass_diffuse_color use_pass_glossy_direct use_pass_glossy_indirect
            use_pass_glossy_color use_pass_transmission_direct use_pass_transmission_indirect
            use_pass_transmission_color use_pass_subsurface_direct use_pass_subsurface_indirect
            use_pass_subsurface_color use_pass_grease_pencil""",
            DETAIL: "use_strand use_volumes use_grease_pencil use_freestyle freestyle_settings",
            QUALITY: "samples use_ao use_motion_blur",
            INTERFACE: "active_layer_collection",
        },
    ),
    "LayerCollection": Row(
        "collection children exclude indirect_only", {"holdout": None}, {INTERFACE: "hide_viewport"}
    ),
    "Camera": Row(
        """sensor_fit angle_x angle_y angle clip_start clip_end lens sensor_width sensor_height
        ortho_scale shift_x shift_y animation_data""",
        {
            "type": None,
            "dof": Gap(
                lambda lens, _: lens.dof.use_dof,
                "The console draws everything sharp, whatever the Depth of Field of {object}. "
                "Use Fog to soften the distance.",
            ),
        },
        {
            INTERFACE: """passepartout_alpha display_size show_limits show_mist show_passepartout
            show_safe_areas show_safe_center show_name show_sensor show_background_images lens_unit
            show_composition_center show_composition_center_diagonal show_composition_thirds
            show_composition_golden show_composition_golden_tria_a show_composition_golden_tria_b
            show_composition_harmony_tri_a show_composition_harmony_tri_b composition_guide_color
            background_images""",
            DETAIL: """panorama_type fisheye_fov fisheye_lens latitude_min latitude_max
            longitude_min longitude_max fisheye_polynomial_k0 fisheye_polynomial_k1
            fisheye_polynomial_k2 fisheye_polynomial_k3 fisheye_polynomial_k4
            central_cylindrical_range_u_min central_cylindrical_range_u_max
            central_cylindrical_range_v_min central_cylindrical_range_v_max
            central_cylindrical_radius custom_filepath custom_shader custom_mode custom_bytecode
            custom_bytecode_hash cycles_custom""",
            OUTPUT: "stereo",
        },
    ),
}
