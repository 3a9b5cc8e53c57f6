/* Materials on the RDP. */
#ifndef LM_N64_MATERIAL_H
#define LM_N64_MATERIAL_H

#include <libdragon.h>

#include "../core/scene/material.h"

/* Sets the whole render mode and the colours, and loads the textures, whatever was drawn before.
 * Tiny3D's draw flags, the lights and the fog's colour are the caller's. Fit for an rspq block.
 * `smooth` asks for anti-aliased edges. */
void lm_material_apply(const lm_material_set *set, uint32_t index, bool smooth);
surface_t lm_texture_surface(const lm_material_set *set, const lm_texture_record *texture);

#endif
