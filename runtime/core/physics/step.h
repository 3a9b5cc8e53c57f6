#ifndef LM_PHYSICS_STEP_H
#define LM_PHYSICS_STEP_H

/* With no body and no player, a step does nothing. This then finds where things are, for a ray. */
void lm_physics_catch_up(void);

#endif
