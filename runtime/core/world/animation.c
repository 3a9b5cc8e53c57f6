#include "animation.h"

/* The values of the keys on either side of a frame, and how far along it is. */
typedef struct {
    const float *a, *b;
    float t;
} span;

static span locate(const lm_track_record *track, float frame)
{
    const float *keys = lm_scene.keys + track->first_float;
    uint32_t stride = lm_track_stride(track->channel), low = 0, high = track->key_count;
    while (high - low > 1) {
        uint32_t middle = (low + high) / 2;
        if (keys[middle * stride] <= frame)
            low = middle;
        else
            high = middle;
    }
    const float *a = keys + low * stride;
    if (high == track->key_count || frame <= a[0]) return (span){a + 1, a + 1, 0};
    const float *b = a + stride;
    return (span){a + 1, b + 1, (frame - a[0]) / (b[0] - a[0])};
}

/* Value `i` of a channel that has `count`. */
static inline float blend(const span *s, int i, int count)
{
    float bend = s->a[count + i] + s->a[2 * count + i] * s->t;
    return s->a[i] + (s->b[i] - s->a[i] + bend * (1 - s->t)) * s->t;
}

static lm_vec3 blend_vec3(const span *s)
{
    return lm_v3(blend(s, 0, 3), blend(s, 1, 3), blend(s, 2, 3));
}

static lm_quat blend_quat(const span *s)
{
    return lm_quat_normalize(
        (lm_quat){blend(s, 0, 4), blend(s, 1, 4), blend(s, 2, 4), blend(s, 3, 4)});
}

static const lm_track_record *find(lm_range tracks, uint32_t channel)
{
    const lm_track_record *track = lm_scene.tracks + tracks.first;
    for (uint32_t i = 0; i < tracks.count; i++)
        if (track[i].channel == channel) return &track[i];
    return NULL;
}

bool lm_animation_has(const lm_object_record *object, uint32_t channel)
{
    return find(object->tracks, channel) != NULL;
}

lm_matrix lm_animation_placement(const lm_placement *placement, lm_range tracks, float frame)
{
    lm_placement at = *placement;
    const lm_track_record *track = lm_scene.tracks + tracks.first;
    for (uint32_t i = 0; i < tracks.count; i++, track++) {
        if (track->channel > LM_TRACK_SHEAR) continue;
        span s = locate(track, frame);
        switch (track->channel) {
        case LM_TRACK_POSITION: at.transform.position = blend_vec3(&s); break;
        case LM_TRACK_SCALE: at.transform.scale = blend_vec3(&s); break;
        case LM_TRACK_SHEAR: at.shear = blend_vec3(&s); break;
        default: at.transform.rotation = blend_quat(&s);
        }
    }
    lm_matrix m = lm_matrix_compose(&at.transform);
    m.z = lm_step_by(lm_step_by(m.z, m.x, at.shear.y), m.y, at.shear.z);
    m.y = lm_step_by(m.y, m.x, at.shear.x);
    return m;
}

bool lm_animation_switch(lm_range tracks, uint32_t channel, float frame, bool *state)
{
    const lm_track_record *track = find(tracks, channel);
    if (track) *state = locate(track, frame + LM_FRAME_SLACK).a[0] != 0;
    return track != NULL;
}

bool lm_animation_values(lm_range tracks, uint32_t channel, float frame, float *values)
{
    const lm_track_record *track = find(tracks, channel);
    if (!track) return false;
    int count = (int)lm_track_stride(channel) / 3; /* 0 for a switch */
    span s = locate(track, count ? frame : frame + LM_FRAME_SLACK);
    values[0] = s.a[0];
    for (int i = 0; i < count; i++) values[i] = blend(&s, i, count);
    return true;
}

bool lm_animation_visible(const lm_object_record *object, float frame)
{
    bool visible = !(object->flags & LM_OBJECT_HIDDEN);
    lm_animation_switch(object->tracks, LM_TRACK_VISIBLE, frame, &visible);
    return visible;
}

bool lm_animation_dynamic(const lm_object_record *body, float frame)
{
    const lm_track_record *track = find(body->tracks, LM_TRACK_DYNAMIC);
    return !track || locate(track, frame + LM_FRAME_SLACK).a[0] != 0;
}

lm_frustum lm_animation_frustum(const lm_object_record *camera, float frame)
{
    const lm_track_record *track = find(camera->tracks, LM_TRACK_FRAME);
    if (!track) return lm_scene.cameras[camera->camera].frustum;
    span s = locate(track, frame);
    return (lm_frustum){blend(&s, 0, 6), blend(&s, 1, 6), blend(&s, 2, 6),
                        blend(&s, 3, 6), blend(&s, 4, 6), blend(&s, 5, 6)};
}
