#include "rigs.h"

#include "../base/arena.h"

/* The sockets of one rig are posed one after another, so they share its bones. */
static struct {
    lm_stance stance;
    lm_matrix *bones;
} last;

const char *lm_rigs_open(void)
{
    LM_ADOPT(last);
    return LM_TAKE(last.bones, lm_rigs.count ? LM_MAX_BONES : 0) ? NULL : LM_OUT_OF_MEMORY;
}

/* NULL if the clip leaves the rig alone. */
static const lm_motion_record *motion_in(const lm_clip_record *clip, const lm_rig_record *rig)
{
    for (uint32_t i = 0; clip && i < clip->rigs.count; i++) {
        const lm_clip_rig_record *posing = &lm_clips.rigs[clip->rigs.first + i];
        if (&lm_rigs.rigs[posing->rig] == rig) return &lm_rigs.motions[posing->motion];
    }
    return NULL;
}

lm_stance lm_rigs_stance_from(const lm_rig_record *rig, const lm_cue *cues, uint32_t count,
                              float frame)
{
    const lm_motion_record *on_clock = &lm_rigs.motions[rig->motion];
    lm_stance stance = {rig, count ? count : 1, {{on_clock, frame, 1}}};
    for (uint32_t i = 0; i < count; i++) {
        const lm_motion_record *motion = motion_in(cues[i].clip, rig);
        stance.layers[i] = motion ? (lm_layer){motion, cues[i].frame, cues[i].weight}
                                  : (lm_layer){on_clock, frame, cues[i].weight};
    }
    return stance;
}

/* Of the clips that pose it, on the armature and on its ancestors, the latest counts. */
static lm_stance stance_of(lm_index armature, const lm_rig_record *rig, float frame)
{
    lm_cues chosen = {0};
    for (lm_index i = armature; i != LM_NO_INDEX; i = lm_world.slots[i].parent) {
        lm_cues own = lm_playback_cues(i);
        if (own.count && own.order > chosen.order && motion_in(own.items[0].clip, rig))
            chosen = own;
    }
    return lm_rigs_stance_from(rig, chosen.items, chosen.count, frame);
}

/* A skin that was copied without its armature follows the scene's. */
static lm_index armature_of(lm_index skin, uint32_t record)
{
    for (lm_index i = lm_world.slots[skin].parent; i != LM_NO_INDEX; i = lm_world.slots[i].parent) {
        lm_index found = lm_world_member(i, record);
        if (found != LM_NO_INDEX) return found;
    }
    return lm_index_of(lm_handle_of_record(record));
}

lm_stance lm_rigs_stance_of_skin(lm_index skin, float frame)
{
    const lm_rig_record *rig = &lm_rigs.rigs[lm_skin_of(skin)->rig];
    return stance_of(armature_of(skin, rig->object), rig, frame);
}

static lm_matrix bone_of(const lm_socket_record *socket, const lm_stance *stance)
{
    if (!lm_stances_match(stance, &last.stance)) lm_skeleton_pose_sockets(stance, last.bones);
    last.stance = *stance;
    return last.bones[socket->bone];
}

void lm_rigs_place_socket(lm_index object, float frame, lm_matrix *local)
{
    const lm_slot *slot = &lm_world.slots[object];
    lm_rig_link link = lm_rig_role_of(slot->record);
    if (link.role != LM_ROLE_SOCKET) return;
    const lm_socket_record *socket = &lm_rigs.sockets[link.number];
    lm_stance stance = stance_of(slot->parent, &lm_rigs.rigs[socket->rig], frame);
    *local = bone_of(socket, &stance);
}

static lm_matrix recall_local(lm_index object, const lm_cue *cue, float frame)
{
    const lm_slot *slot = &lm_world.slots[object];
    lm_rig_link link = lm_rig_role_of(slot->record);
    if (link.role == LM_ROLE_SOCKET) {
        const lm_socket_record *socket = &lm_rigs.sockets[link.number];
        lm_stance stance = lm_rigs_stance_from(&lm_rigs.rigs[socket->rig], cue, 1, frame);
        return bone_of(socket, &stance);
    }
    if (lm_clip_moves(cue->clip, slot->record)) return lm_cue_local(cue, slot->record);
    lm_matrix into = lm_matrix_invert(&lm_world.matrices[slot->parent]);
    return lm_matrix_mul(&into, &lm_world.matrices[object]);
}

lm_matrix lm_rigs_recall(lm_index object, lm_index root, const lm_cue *cue, float frame)
{
    lm_matrix placed = LM_IDENTITY;
    for (; object != root; object = lm_world.slots[object].parent) {
        lm_matrix local = recall_local(object, cue, frame);
        placed = lm_matrix_mul(&local, &placed);
    }
    return placed;
}
