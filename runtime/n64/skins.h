/* Loads a skin's vertices, each under its bone's matrix. */
#ifndef LM_N64_SKINS_H
#define LM_N64_SKINS_H

#include "../core/draw/plan.h"

/* From a pose's steps to the space in which lights work. The RSP squares a bone's axes in 16.16 to
 * turn normals, so this is less than for other meshes, and a skin is stored more coarsely. */
#define LM_SKIN_SHRINK 8.0f

const char *lm_n64_skins_open(void);
void lm_n64_skins_begin_frame(void);
/* Call it after giving the RSP a skin's projection. */
void lm_n64_skins_begin_instance(const lm_lens *lens);
/* Whether the RSP would cull every triangle of a load, as far as its cone can tell. */
bool lm_n64_skins_faces_away(const lm_draw *load);
/* Fills the vertex cache for one load of a skin, whose vertices the RSP finds at `pairs`. */
void lm_n64_skins_load(const lm_draw *load, const lm_vertex_pair *pairs);

#endif
