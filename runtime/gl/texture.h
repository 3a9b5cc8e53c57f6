/* The console's texture formats, decoded for a PC. */
#ifndef LM_GL_TEXTURE_H
#define LM_GL_TEXTURE_H

#include "../core/scene/material.h"

/* No texture has more texels than fit in the RDP's memory at four bits each. */
#define LM_MAX_TEXELS 8192

/* Writes each texel as 0xRRGGBBAA, in rows from the top. */
void lm_texture_decode(const lm_material_set *set, const lm_texture_record *texture,
                       uint32_t colors[LM_MAX_TEXELS]);

#endif
