/* Plays filesystem/script.bin, if there is one, and reports in lines of text that begin with @.
 * exporters/launch/script.py writes the script, and exporters/launch/report.py reads the report.
 * Both are private to one version of Liminal64. */
#ifndef LM_SIMULATION_H
#define LM_SIMULATION_H

#include <stdbool.h>

/* False if there is no script. */
bool lm_simulation_open(void);
bool lm_simulation_draws(void);
void lm_simulation_run(void);

#endif
