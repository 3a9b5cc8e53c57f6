/* Materials in OpenGL 2.1. A vertex brings its shade as gl_Color, and its stored coordinates, in
 * texels, as gl_MultiTexCoord0. */
#ifndef LM_DESKTOP_MATERIAL_H
#define LM_DESKTOP_MATERIAL_H

#include "../core/scene/material.h"

/* Needs a current context. Returns NULL, or a sentence that says what is wrong. */
const char *lm_gl_materials_open(const lm_material_set *set);
void lm_gl_materials_close(void);

/* Sets the program, the textures, blending and depth writes, but not culling. `fog_color` is
 * 0xRRGGBBAA. */
void lm_gl_material_apply(uint32_t index, uint32_t fog_color);

/* Draws plain, opaque gl_Color from now on. */
void lm_gl_material_none(void);

#endif
