/* What the tests' game code starts with. A test defines `start` and `update`. */
#include <math.h>
#include <string.h>

#include "liminal.h"
#include "liminal_ids.h"

#define CHECK(condition) lm_game_log("%s: %s", (condition) ? "passed" : "FAILED", #condition)

static int step; /* how many have ended */

static inline bool is_at(lm_object object, float x, float y, float z)
{
    lm_vec3 at = lm_object_get_transform(object).position;
    return fabsf(at.x - x) + fabsf(at.y - y) + fabsf(at.z - z) < 1e-3f;
}

static inline void move(lm_object object, float x, float y, float z)
{
    lm_transform transform = lm_object_get_transform(object);
    transform.position = (lm_vec3){x, y, z};
    lm_object_set_transform(object, transform);
}

static inline bool is(const char *a, const char *b) { return strcmp(a, b) == 0; }

static void start(void);
static void update(void);

static void count_and_update(void)
{
    update();
    step++;
}

int main(void) { return lm_game_run(&(lm_game){.start = start, .update = count_and_update}); }
