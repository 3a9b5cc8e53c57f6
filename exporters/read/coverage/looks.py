"""Materials, shader nodes, images, lights and worlds."""

from .rows import DETAIL, INTERFACE, OUTPUT, QUALITY, SHADOWS, Gap, Row, is_keyed

_LAMP_SHADOWS = """shadow_buffer_clip_start shadow_filter_radius shadow_maximum_resolution
    use_shadow_jitter shadow_jitter_overblur shadow_buffer_bias shadow_color use_contact_shadow
    contact_shadow_distance contact_shadow_bias contact_shadow_thickness """
_LOCAL_SHADOWS = _LAMP_SHADOWS + "use_absolute_resolution use_soft_falloff"
_SOFT_SUN = 1.1  # radians, from which a tenth of its light falls on a face that is edge on
_KEPT = "so the game keeps it as it is on the first frame."
_POWER: dict[str, Gap | None] = {
    "energy": Gap(
        lambda light, _: light.energy < 0,
        "{object} has a negative power, and the console cannot take light away. Bake the lighting "
        "to keep its effect.",
        "WARNING",
    )
}
_OUTPUT_NODE = Row("is_active_output target")

ROWS = {
    "Material": Row(
        """surface_render_method blend_method use_backface_culling node_tree use_nodes diffuse_color
        animation_data""",
        {
            "displacement_method": None,
            "use_transparency_overlap show_transparent_back": Gap(
                lambda m, site: (
                    not site.uses_cycles
                    and m.surface_render_method == "BLENDED"
                    and not (m.use_transparency_overlap or m.use_backface_culling)
                ),
                "The game shows every layer of the material {name}, although its Transparency "
                "Overlap is off. Turn on Backface Culling to hide the far ones.",
            ),
        },
        {
            SHADOWS: """use_backface_culling_shadow use_backface_culling_lightprobe_volume
            use_transparent_shadow shadow_method use_raytrace_refraction use_screen_refraction
            use_sss_translucency refraction_depth thickness_mode use_thickness_from_shadow
            specular_color roughness specular_intensity metallic cycles""",
            DETAIL: """volume_intersection_method max_vertex_displacement pass_index line_color
            line_priority grease_pencil lineart""",
            INTERFACE: """preview_render_type use_preview_world texture_paint_images
            texture_paint_slots paint_active_slot paint_clone_slot""",
            "Blender no longer uses it": "alpha_threshold",
        },
    ),
    "Image": Row(
        """filepath filepath_raw source packed_file packed_files generated_type generated_width
        generated_height use_generated_float generated_color tiles pixels alpha_mode""",
        {"colorspace_settings": None},
        {
            INTERFACE: "use_view_as_render display_aspect render_slots resolution seam_margin",
            OUTPUT: "file_format use_multiview views_format stereo_3d_format",
            QUALITY: "use_deinterlace use_half_precision",
        },
    ),
    "Light": Row(
        """type use_temperature color temperature diffuse_factor exposure normalize node_tree
        use_nodes cycles animation_data""",
        {
            "use_custom_distance cutoff_distance": Gap(
                lambda light, site: (
                    light.use_custom_distance and light.type != "SUN" and not site.uses_cycles
                ),
                "The light of {object} fades away in the game, whatever its Custom Distance says. "
                "Lower its power to shorten its reach.",
            ),
        },
        {SHADOWS: "specular_factor transmission_factor volume_factor use_shadow"},
    ),
    "PointLight": Row("shadow_soft_size", _POWER, {SHADOWS: _LOCAL_SHADOWS}),
    "SpotLight": Row(
        "shadow_soft_size",
        {**_POWER, "use_square spot_blend spot_size": None},
        {SHADOWS: _LOCAL_SHADOWS, INTERFACE: "show_cone"},
    ),
    "AreaLight": Row(
        "shape size size_y",
        {**_POWER, "spread": None},
        {SHADOWS: _LAMP_SHADOWS + "use_absolute_resolution shadow_soft_size"},
    ),
    "SunLight": Row(
        "",
        {
            **_POWER,
            "angle": Gap(
                lambda light, _: light.angle > _SOFT_SUN,
                "{object} shines from one direction in the game, whatever its Angle. For soft "
                "light, brighten the world, or bake the lighting.",
            ),
        },
        {
            SHADOWS: _LAMP_SHADOWS
            + """shadow_soft_size shadow_cascade_max_distance shadow_cascade_count
            shadow_cascade_exponent shadow_cascade_fade"""
        },
    ),
    "World": Row(
        "color node_tree use_nodes cycles_visibility",
        {
            "animation_data": Gap(
                is_keyed("nodes", "color"),
                f"The keyed colour of the world {{name}} cannot change in play, {_KEPT} Key a "
                "sun instead.",
            )
        },
        {
            SHADOWS: """light_settings probe_resolution sun_threshold sun_angle use_sun_shadow
            sun_shadow_maximum_resolution sun_shadow_filter_radius use_sun_shadow_jitter
            sun_shadow_jitter_overblur cycles""",
            OUTPUT: "mist_settings lightgroup",
            DETAIL: "use_eevee_finite_volume",
        },
    ),
    "ShaderNodeTexImage": Row(
        "image texture_mapping interpolation extension image_user",
        {
            "projection": None,
        },
        {DETAIL: "projection_blend", "no render engine uses it": "color_mapping"},
    ),
    "ShaderNodeAttribute": Row("attribute_name", {"attribute_type": None}),
    "ShaderNodeVertexColor": Row("layer_name"),
    "ShaderNodeUVMap": Row("uv_map", {"from_instancer": None}),
    "ShaderNodeTexCoord": Row("", {"object from_instancer": None}),
    "ShaderNodeMapping": Row("vector_type"),
    "ShaderNodeMix": Row("data_type factor_mode blend_type clamp_factor clamp_result"),
    "ShaderNodeMixRGB": Row("blend_type use_clamp", {}, {"no render engine uses it": "use_alpha"}),
    "ShaderNodeMath": Row("operation use_clamp"),
    "ShaderNodeVectorMath": Row("operation"),
    "ShaderNodeSeparateColor": Row("mode"),
    "ShaderNodeCombineColor": Row("mode"),
    "ShaderNodeValToRGB": Row("color_ramp"),
    "ShaderNodeGroup": Row("node_tree"),
    "ShaderNodeBsdfPrincipled": Row("", {}, {SHADOWS: "distribution", DETAIL: "subsurface_method"}),
    "ShaderNodeOutputMaterial": _OUTPUT_NODE,
    "ShaderNodeOutputLight": _OUTPUT_NODE,
    "ShaderNodeOutputWorld": _OUTPUT_NODE,
}
"""Any shader node that the exporter does not follow is reported whole, so it needs no row."""

PRINCIPLED_INPUTS = Row(
    "Base_Color Alpha Emission_Color Emission_Strength",
    {
        """Metallic Transmission_Weight Subsurface_Weight Sheen_Weight Coat_Weight
        Thin_Film_Thickness""": None
    },
    {
        SHADOWS: """Roughness IOR Normal Diffuse_Roughness Specular_IOR_Level Specular_Tint
        Anisotropic Anisotropic_Rotation Tangent""",
        DETAIL: """Thin_Wall Subsurface_Radius Subsurface_Scale Subsurface_IOR Subsurface_Anisotropy
        Transmission_Dispersion_Scale Transmission_Dispersion_Abbe_Number Coat_Roughness Coat_IOR
        Coat_Tint Coat_Normal Sheen_Roughness Sheen_Tint Thin_Film_IOR""",
        "Blender keeps it for its own use": "Weight",
    },
)
