/* The calls that act on an object together with all its descendants, and that put it in places. */
#include "../../physics/body.h"
#include "calls.h"

/* Runs `member` through the slots of an object and its descendants. */
#define EACH_MEMBER(member, object)                                                                \
    for (lm_index member = 0, root_ = lm_index_of(object);                                         \
         root_ != LM_NO_INDEX && member < lm_world.slot_count; member++)                           \
        if (lm_world_is_within(member, root_))

/* An instance that has not been hidden by itself comes and goes with its parent. */
static bool follows_parent(lm_index index)
{
    return lm_world.slots[index].flags & LM_KEYED_VISIBILITY &&
           (lm_record_of(index)->flags & (LM_OBJECT_INSTANCE | LM_OBJECT_HIDDEN)) ==
               LM_OBJECT_INSTANCE;
}

static void set_visible(lm_object object, bool visible)
{
    EACH_MEMBER (member, object)
        if (lm_handle_of(member) == object || !follows_parent(member))
            lm_object_set_visible(lm_handle_of(member), visible);
}

void lm_object_show(lm_object object) { set_visible(object, true); }
void lm_object_hide(lm_object object) { set_visible(object, false); }

void lm_object_push(lm_object object, lm_vec3 velocity)
{
    EACH_MEMBER (member, object) {
        lm_body *body = lm_body_of(member);
        if (body) lm_body_assign_velocity(body, lm_add(body->velocity, velocity));
    }
}

void lm_object_set_gravity(lm_object object, lm_vec3 gravity)
{
    EACH_MEMBER (member, object) lm_body_set_gravity(lm_handle_of(member), gravity);
}

/* A body among the descendants does not follow its parent, so it is moved by the same amount. */
void lm_object_teleport(lm_object object, lm_object place)
{
    if (!lm_object_exists(object) || !lm_object_exists(place)) return;
    lm_transform to = lm_object_get_transform(place);
    to.scale = lm_object_get_transform(object).scale;
    lm_matrix after = lm_matrix_compose(&to);
    lm_matrix undo = lm_matrix_invert(&lm_world.matrices[lm_index_of(object)]);
    lm_matrix shift = lm_matrix_mul(&after, &undo);
    EACH_MEMBER (member, object) {
        lm_object each = lm_handle_of(member);
        if (each != object && !lm_body_of(member)) continue;
        lm_matrix moved = lm_matrix_mul(&shift, &lm_world.matrices[member]);
        lm_object_set_transform(each, each == object ? to : lm_matrix_decompose(&moved));
        lm_body_set_velocity(each, LM_ZERO);
        lm_body_set_spin(each, LM_ZERO);
    }
}

lm_object lm_object_spawn_at(lm_object original, lm_object place)
{
    lm_object copy = lm_object_spawn(original);
    if (!lm_object_get_visible(copy)) lm_object_show(copy);
    lm_object_teleport(copy, place);
    return copy;
}
