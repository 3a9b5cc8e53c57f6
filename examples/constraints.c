/* The game of constraints.py. The balloon bursts after its "seconds", and its star goes back to the
 * plinth. From then on, A makes the star turn with the mill, or stops it again. */
#include "liminal.h"
#include "liminal_ids.h"

static float seconds;
static int turning = -1; /* the index of the constraint that turns the star */

static void toggle_turning(void)
{
    if (lm_constraint_remove(LM_ID_Star, turning))
        turning = -1;
    else
        turning = lm_constraint_add(LM_ID_Star, LM_COPY_OBJECT, LM_ID_Axle, LM_ROTATION);
}

static void update(void)
{
    seconds += LM_STEP;
    if (!lm_object_exists(LM_ID_Balloon)) {
        if (lm_pad_get().pressed & LM_BUTTON_A) toggle_turning();
    } else if (seconds >= lm_property_get_float(LM_ID_Balloon, "seconds", 0)) {
        /* The star's constraint needs no tidying up: with its target gone, it is skipped. */
        lm_object_destroy(LM_ID_Balloon);
        lm_game_log("The balloon has burst");
    }
}

int main(void) { return lm_game_run(&(lm_game){.update = update}); }
