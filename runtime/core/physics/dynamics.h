/* One step of the spheres and boxes. */
#ifndef LM_PHYSICS_DYNAMICS_H
#define LM_PHYSICS_DYNAMICS_H

const char *lm_dynamics_open(void);
void lm_dynamics_step(void);

#endif
