/* sections.c has checked each field by itself. These are the rules between fields. */
#include "rigs.h"

#include "../base/arena.h"
#include "file.h"
#include "sections.h"

#define LEAST_EXPONENT (-40)
#define MOST_EXPONENT 8

lm_rig_sections lm_rigs;
static lm_rig_sections *const s = &lm_rigs;

static bool channel_ok(const int16_t *channel, bool is_rotation)
{
    uint32_t count = (uint16_t)channel[0];
    for (uint32_t i = 1; i < count; i++)
        if ((uint16_t)channel[i] >= (uint16_t)channel[i + 1]) return false;
    return is_rotation || count == 0 ||
           (channel[1 + count] >= LEAST_EXPONENT && channel[1 + count] <= MOST_EXPONENT);
}

static bool motion_ok(const lm_motion_record *r)
{
    if (r->bone_count > LM_MAX_BONES || !(r->ticks_per_frame > 0)) return false;
    const int16_t *keys = s->keys + r->keys.first;
    for (uint32_t i = 0, at = 0; i < LM_BOX_CHANNELS + 3 * r->bone_count; i++) {
        if (at == r->keys.count) return false;
        bool is_rotation = i >= LM_BOX_CHANNELS && (i - LM_BOX_CHANNELS) % 3 == 0;
        uint32_t length = lm_channel_length(keys + at, is_rotation);
        if (!lm_file_spans(at, length, r->keys.count) || !channel_ok(keys + at, is_rotation))
            return false;
        at += length;
    }
    return true;
}

static bool rig_ok(const lm_rig_record *r)
{
    if (r->bones.count != s->motions[r->motion].bone_count || !(r->step > 0)) return false;
    const lm_bone_record *bones = s->bones + r->bones.first;
    for (uint32_t i = 0; i < r->bones.count; i++) {
        if (bones[i].radius < 0) return false;
        if (bones[i].parent == LM_NONE) continue;
        if (bones[i].parent >= i || (bones[i].bears_socket && !bones[bones[i].parent].bears_socket))
            return false;
    }
    return true;
}

static bool link(uint32_t object, enum lm_rig_role role, uint32_t number)
{
    if (s->links[object].role != LM_ROLE_NONE) return false;
    s->links[object] = (lm_rig_link){(uint16_t)role, (uint16_t)number};
    return true;
}

static bool skin_ok(const lm_skin_record *r)
{
    uint32_t mesh = lm_scene.objects[r->object].mesh;
    if (mesh == LM_NONE) return false;
    lm_range batches = lm_scene.meshes[mesh].batches;
    for (uint32_t i = 0; i < batches.count; i++) {
        lm_range pairs = lm_scene.batches[batches.first + i].pairs;
        if (!lm_file_spans(pairs.first, pairs.count, s->skinned_pairs)) return false;
        for (uint32_t k = 0; k < pairs.count; k++)
            if (s->pair_bones[pairs.first + k] >= s->rigs[r->rig].bones.count) return false;
    }
    return true;
}

static bool socket_ok(const lm_socket_record *r)
{
    const lm_rig_record *rig = &s->rigs[r->rig];
    const lm_object_record *object = &lm_scene.objects[r->object];
    return object->parent == rig->object && object->mesh == LM_NONE && r->bone < rig->bones.count &&
           s->bones[rig->bones.first + r->bone].bears_socket;
}

const char *lm_rigs_read(void)
{
    LM_ADOPT(lm_rigs);
    uint32_t motion_count, socket_count;
    LM_SECTION(RIGS, s->rigs, &s->count);
    LM_SECTION(BONE, s->bones, NULL);
    LM_SECTION(MOTN, s->motions, &motion_count);
    LM_SECTION(BKEY, s->keys, NULL);
    LM_SECTION(SKIN, s->skins, &s->skin_count);
    LM_SECTION(VBON, s->pair_bones, &s->skinned_pairs);
    LM_SECTION(CONE, s->cones, &s->cone_count);
    LM_SECTION(SOCK, s->sockets, &socket_count);
    if (s->count > lm_scene.object_count) return lm_section_damaged(LM_SECTION_RIGS);
    if (s->skinned_pairs > lm_scene.pair_count) return lm_section_damaged(LM_SECTION_VBON);
    if (!LM_TAKE(s->links, s->count ? lm_scene.object_count : 0)) return LM_OUT_OF_MEMORY;
    for (uint32_t i = 0; i < motion_count; i++)
        if (!motion_ok(&s->motions[i])) return lm_section_damaged(LM_SECTION_MOTN);
    for (uint32_t i = 0; i < s->count; i++)
        if (!rig_ok(&s->rigs[i])) return lm_section_damaged(LM_SECTION_RIGS);
    for (uint32_t i = 0; i < s->skin_count; i++)
        if (!link(s->skins[i].object, LM_ROLE_SKIN, i) || !skin_ok(&s->skins[i]))
            return lm_section_damaged(LM_SECTION_SKIN);
    for (uint32_t i = 0; i < socket_count; i++)
        if (!link(s->sockets[i].object, LM_ROLE_SOCKET, i) || !socket_ok(&s->sockets[i]))
            return lm_section_damaged(LM_SECTION_SOCK);
    return NULL;
}
