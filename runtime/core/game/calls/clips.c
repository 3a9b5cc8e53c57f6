/* The calls that play clips. */
#include "../../world/playback.h"
#include "calls.h"

bool lm_clip_play(lm_object object, const char *name, bool backward, bool loop)
{
    return lm_clip_fade(object, name, backward, loop, 0);
}

bool lm_clip_fade(lm_object object, const char *name, bool backward, bool loop, float seconds)
{
    lm_index index = lm_index_of(object);
    const lm_clip_record *clip =
        index != LM_NO_INDEX && name ? lm_playback_find(index, name) : NULL;
    return clip && lm_playback_start(index, clip, backward, loop, seconds);
}

void lm_clip_set_speed(lm_object object, float speed)
{
    lm_index index = lm_index_of(object);
    if (index != LM_NO_INDEX) lm_playback_set_speed(index, speed);
}

void lm_clip_stop(lm_object object)
{
    lm_index index = lm_index_of(object);
    if (index != LM_NO_INDEX) lm_playback_stop(index);
}

bool lm_clip_is_playing(lm_object object)
{
    lm_index index = lm_index_of(object);
    return index != LM_NO_INDEX && lm_playback_is_playing(index);
}
