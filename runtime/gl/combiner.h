/* The RDP's texture filter, colour combiner, alpha test and fog, as a fragment shader. Its uniforms
 * are the samplers `image0` and `image1`, and `constants`. */
#ifndef LM_GL_COMBINER_H
#define LM_GL_COMBINER_H

#include "../core/scene/material.h"

typedef struct {
    float size[2], mirror[2], scale[2], offset[2], clamp[2], unused[2];
} lm_combiner_tile;

/* The uniform `constants`, an array of vec4. */
typedef struct {
    float primitive[4], environment[4], fog[4];
    float fraction, threshold, unused[2];
    lm_combiner_tile tiles[2];
} lm_combiner_constants;

/* For lm_gl_stream_program. The text lasts until the next call. */
const char *lm_combiner_source(const lm_material_record *material);

/* Whether two materials have the same shader. */
bool lm_combiner_equal(const lm_material_record *a, const lm_material_record *b);

#endif
