/* Keyframes. Any frame can be read directly: nothing here keeps state. */
#ifndef LM_ANIMATION_H
#define LM_ANIMATION_H

#include "../base/matrix.h"
#include "../scene/scene.h"

/* How near a key that switches something counts as reached, in frames. */
#define LM_FRAME_SLACK 1e-3f

/* `placement` gives the channels that none of the tracks does. */
lm_matrix lm_animation_placement(const lm_placement *placement, lm_range tracks, float frame);
/* Reads a channel that is on or off. False, and `state` stays as it is, if it has no track. */
bool lm_animation_switch(lm_range tracks, uint32_t channel, float frame, bool *state);

/* Reads as many values as the channel has. False, and they stay as they are, if it has no track. */
bool lm_animation_values(lm_range tracks, uint32_t channel, float frame, float *values);
bool lm_animation_has(const lm_object_record *object, uint32_t channel);
bool lm_animation_visible(const lm_object_record *object, float frame);
/* Whether physics moves the body, and not its keys. */
bool lm_animation_dynamic(const lm_object_record *body, float frame);
lm_frustum lm_animation_frustum(const lm_object_record *camera, float frame);

static inline lm_matrix lm_animation_local(const lm_object_record *object, float frame)
{
    return lm_animation_placement(&object->placement, object->tracks, frame);
}

#endif
