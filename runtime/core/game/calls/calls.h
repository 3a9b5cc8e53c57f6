/* What the calls of liminal.h share. They turn handles into slots, check what the game has passed,
 * and leave the work to the layers below. */
#ifndef LM_CALLS_H
#define LM_CALLS_H

#include "../../base/assertion.h"
#include "../../world/world.h"

/* For a call that means nothing without a scene. */
#define LM_REQUIRE_LEVEL()                                                                         \
    LM_ASSERT(lm_scene.settings, "Make this call from a callback of lm_game, such as start")

#endif
