/* A level's materials, as OpenGL's programs and textures. */
#ifndef LM_GL_MATERIAL_H
#define LM_GL_MATERIAL_H

#include "../core/scene/material.h"

/* Returns NULL, or a sentence that says what is wrong. Close them afterwards either way. */
const char *lm_gl_materials_open(const lm_material_set *set);
void lm_gl_materials_close(void);

/* Sets the program, the textures, blending and depth writes, but not culling. `fog_color` is
 * 0xRRGGBBAA. `material` is the record with that index, as it is now. */
void lm_gl_material_apply(uint32_t index, const lm_material_record *material, uint32_t fog_color);

/* Blends the vertices' colour over the frame, times a texture unless that is LM_NONE. Texture
 * coordinates go from 0 to 1. */
void lm_gl_material_sprite(uint32_t texture);

/* Draws the vertices' own colour from now on, opaque. */
void lm_gl_material_none(void);

#endif
