/* Calls the API at random on copies of the scene's objects, then counts the spares that are left.
 */
#include "liminal.h"
#include "liminal_ids.h"

#define STEPS 2000
#define KEPT 10

static const lm_object MODELS[] = {LM_ID_Camera, LM_ID_Dome, LM_ID_Flat, LM_ID_Limb, LM_ID_Root};
static lm_object kept[KEPT];
static int step, outcomes[2];

static uint32_t below(uint32_t limit)
{
    static uint32_t state = 64;
    state = state * 1664525 + 1013904223;
    return (state >> 8) % limit;
}

static float number(void) { return (float)below(9) / 2 - 2; }

static lm_transform any_transform(void)
{
    float n[10];
    for (int i = 0; i < 10; i++) n[i] = number();
    return (lm_transform){{n[0], n[1], n[2]}, {n[3], n[4], n[5], n[6]}, {n[7], n[8], n[9]}};
}

static void call(void)
{
    lm_object *object = &kept[below(KEPT)];
    lm_object other = below(2) ? kept[below(KEPT)] : MODELS[below(5)];
    lm_constraint_type type = below(3);
    int index = (int)below(3);
    switch (below(9)) {
    case 0:
        lm_object_destroy(*object);
        *object = lm_object_spawn(other);
        break;
    case 1:
        if (below(4) == 0) lm_object_destroy(*object);
        break;
    case 2: outcomes[lm_constraint_add(*object, type, other, (int)below(8)) < 0]++; break;
    case 3: outcomes[!lm_constraint_retarget(*object, index, other)]++; break;
    case 4: outcomes[!lm_constraint_remove(*object, index)]++; break;
    case 5: lm_object_set_transform(*object, any_transform()); break;
    case 6: lm_object_set_visible(*object, below(4)); break;
    case 7: lm_camera_set(*object); break;
    default: lm_clock_set(number());
    }
}

static void update(void)
{
    for (int i = 0; i < 10; i++) call();
    if (++step < STEPS) return;
    for (int i = 0; i < KEPT; i++) lm_object_destroy(kept[i]);
    int spares = 0;
    while (lm_object_spawn(LM_ID_Dome)) spares++;
    lm_game_log("%d %d %d", outcomes[0], outcomes[1], spares);
}

int main(void) { return lm_game_run(&(lm_game){.update = update}); }
