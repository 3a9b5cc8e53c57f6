#include "objects.h"

#include "scenery.h"
#include "touching.h"
#include "triggers.h"

bool lm_physics_spawn(lm_index copy, lm_index original)
{
    const lm_body *model = lm_body_of(original);
    if (!model || original == lm_player_index()) {
        lm_world.slots[copy].flags &= ~LM_FREE; /* a copy of the player is only its likeness */
        if (model) lm_world.locals[copy] = lm_world.matrices[copy];
        if (model) lm_world.slots[copy].parent = LM_NO_INDEX;
        lm_scenery_place(copy);
        return true;
    }
    lm_body *body = lm_body_add(copy, model->record, model->character);
    if (!body) return false;
    *body = *model;
    body->object = copy;
    lm_body_rouse(body);
    lm_touching_forget(body);
    lm_triggers_forget(body);
    return true;
}

void lm_physics_destroy(lm_index index)
{
    lm_body *body = lm_body_of(index);
    if (body) lm_body_remove(body);
    lm_scenery_destroy(index);
    lm_triggers_destroy(index);
}

void lm_physics_place(lm_index index)
{
    lm_body *body = lm_body_of(index);
    if (!body) {
        lm_scenery_place(index);
        return;
    }
    if (lm_body_is_loose(body)) lm_bodies_wake_near(&body->box);
    lm_body_read(body);
}
