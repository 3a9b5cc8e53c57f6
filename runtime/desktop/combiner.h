/* The RDP's texture filter, colour combiner, alpha test and fog, as a GLSL 1.20 fragment shader.
 *
 * Its uniforms are `primitive`, `environment`, `fog`, `fraction` and `threshold`, the samplers
 * `image0` and `image1`, and for each of those, in `tiles[2]`, the columns of a mat4: size and
 * mirror; scale and offset; clamp; nothing. */
#ifndef LM_DESKTOP_COMBINER_H
#define LM_DESKTOP_COMBINER_H

#include "../core/scene/material.h"

/* The text lasts until the next call. */
const char *lm_combiner_source(const lm_material_record *material);

/* Whether two materials have the same shader. */
bool lm_combiner_equal(const lm_material_record *a, const lm_material_record *b);

#endif
