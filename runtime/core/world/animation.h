/* Keyframes. Any frame can be read directly: nothing here keeps state. */
#ifndef LM_ANIMATION_H
#define LM_ANIMATION_H

#include "../base/matrix.h"
#include "../scene/scene.h"

/* How near a key that switches something counts as reached, in frames. */
#define LM_FRAME_SLACK 1e-3f

bool lm_animation_has(const lm_object_record *object, uint32_t channel);
lm_matrix lm_animation_local(const lm_object_record *object, float frame);
bool lm_animation_visible(const lm_object_record *object, float frame);
/* Whether physics moves the body, and not its keys. */
bool lm_animation_dynamic(const lm_object_record *body, float frame);
lm_frustum lm_animation_frustum(const lm_object_record *camera, float frame);

#endif
