/* Distance, cone and panning follow OpenAL's formulas, as Blender's do. A source's distances grow
 * with its size, so nothing changes at the moment that it or the listener is scaled by a portal. */
#include "hearing.h"

#include "ways.h"

#define HEAD 0.25f /* metres, within which a sound moves toward the middle */
#define SMALL 1e-6f

static float distance_gain(const lm_speaker_record *s, float distance)
{
    float reference = s->distance_reference;
    uint32_t model = s->distance_model;
    if (model == LM_DISTANCE_INVERSE_CLAMPED || model == LM_DISTANCE_LINEAR_CLAMPED ||
        model == LM_DISTANCE_EXPONENT_CLAMPED)
        distance = lm_max(lm_min(distance, s->distance_max), reference);
    float beyond = s->attenuation * (distance - reference);
    switch (model) {
    case LM_DISTANCE_INVERSE:
    case LM_DISTANCE_INVERSE_CLAMPED: return reference / lm_max(reference + beyond, SMALL);
    case LM_DISTANCE_LINEAR:
    case LM_DISTANCE_LINEAR_CLAMPED: return 1 - beyond / lm_max(s->distance_max - reference, SMALL);
    case LM_DISTANCE_EXPONENT:
    case LM_DISTANCE_EXPONENT_CLAMPED: {
        float ratio = lm_max(distance, SMALL) / lm_max(reference, SMALL);
        return expf(lm_clamp(-s->attenuation * logf(ratio), -20, 20));
    }
    default: return 1;
    }
}

static float cone_gain(const lm_speaker_record *s, lm_vec3 ahead, lm_vec3 departure)
{
    if (s->cone_volume == 1) return 1;
    float angle = acosf(lm_clamp(lm_dot(lm_normalize(ahead), lm_normalize(departure)), -1, 1));
    float share = (angle - s->cone_inner) / lm_max(s->cone_outer - s->cone_inner, SMALL);
    return 1 + lm_clamp(share, 0, 1) * (s->cone_volume - 1);
}

lm_heard lm_hear(const lm_listener *listener, const lm_source *source,
                 const lm_speaker_record *speaker)
{
    lm_way way = lm_ways_find(source->position);
    float gain = distance_gain(speaker, way.distance / source->size) *
                 cone_gain(speaker, source->ahead, way.departure);
    gain = lm_clamp(gain, speaker->volume_min, speaker->volume_max);
    float size = listener->size * way.growth, side = lm_dot(way.arrival, listener->right);
    if (way.distance < HEAD * size) side *= way.distance / (HEAD * size);
    side = lm_clamp(side, -1, 1);
    /* An octave for four times the size keeps the largest and the smallest within hearing. */
    return (lm_heard){{gain * sqrtf((1 - side) / 2), gain * sqrtf((1 + side) / 2)},
                      sqrtf(size / source->size)};
}
