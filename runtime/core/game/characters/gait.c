/* A clip that a rule or the game's code plays on a character comes first, until it ends. */
#include "gait.h"

#include "../../world/playback.h"

#define FADE 0.15f   /* seconds */
#define STILL 0.08f  /* of its speed, below which it stands */
#define STUMBLE 8    /* steps in the air that are no fall, as on the way down a stair */
#define FASTEST 2.0f /* that a walk is played */

/* NULL if the character has none for that gait. */
static const lm_clip_record *clip_for(const lm_body *body, enum lm_gait gait)
{
    lm_range own = body->character->gaits;
    for (uint32_t i = own.first; i < own.first + own.count; i++)
        if (lm_physics.gaits[i].gait == gait) return &lm_clips.clips[lm_physics.gaits[i].clip];
    return NULL;
}

static enum lm_gait choose(lm_gait_state *state, const lm_body *body, const lm_footing *footing,
                           bool carries, float pace)
{
    if (footing->grounded)
        state->steps_in_air = 0;
    else if (state->steps_in_air < STUMBLE)
        state->steps_in_air += lm_dot(body->velocity, body->gravity) < 0 ? STUMBLE : 1;
    if (state->steps_in_air >= STUMBLE && clip_for(body, LM_GAIT_JUMP)) return LM_GAIT_JUMP;
    if (carries && clip_for(body, LM_GAIT_CARRY)) return LM_GAIT_CARRY;
    bool walks =
        pace > STILL ? clip_for(body, LM_GAIT_WALK) != NULL : !clip_for(body, LM_GAIT_STAND);
    return walks ? LM_GAIT_WALK : LM_GAIT_STAND;
}

void lm_gait_step(lm_gait_state *state, const lm_body *body, const lm_footing *footing,
                  lm_bearing bearing)
{
    if (body->character->gaits.count == 0) return;
    float speed = lm_length(lm_flatten(body->velocity, body->frame.z));
    float pace = speed / lm_max(bearing.speed * body->size, 1e-3f);
    enum lm_gait gait = choose(state, body, footing, bearing.carries, pace);
    const lm_clip_record *clip = clip_for(body, gait);
    lm_index object = clip ? lm_world_member(body->object, clip->object) : LM_NO_INDEX;
    if (object == LM_NO_INDEX) return;
    lm_cues shown = lm_playback_latest(body->object);
    bool is_own = shown.count == 0 || shown.items[0].clip == state->clip;
    if (!is_own && (shown.is_playing || (!bearing.resumes && pace <= STILL))) return;
    if (!is_own || shown.count == 0 || gait != state->gait)
        lm_playback_start(object, clip, false, gait != LM_GAIT_JUMP, FADE);
    *state = (lm_gait_state){clip, (uint8_t)gait, state->steps_in_air};
    if (gait == LM_GAIT_WALK || gait == LM_GAIT_CARRY)
        lm_playback_set_speed(object, lm_min(pace, FASTEST));
}
