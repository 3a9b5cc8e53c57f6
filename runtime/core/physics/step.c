/* Physics for a scene that has no bodies, player or walls. */
#include "../physics.h"

#define IGNORE(...) ((void)sizeof((const void *[]){__VA_ARGS__}))

static const char *const names[LM_WALL_COUNT] = {"", "", "", "", "", ""};
static const lm_vec3 zero;

const char *lm_physics_open(void) { return NULL; }
void lm_physics_step(void) {}
bool lm_physics_spawn(lm_index copy, lm_index original) { return copy != original; }
void lm_physics_destroy(lm_index index) { IGNORE(&index); }
void lm_physics_place(lm_index index) { IGNORE(&index); }
lm_index lm_player_index(void) { return LM_NO_INDEX; }
lm_matrix lm_player_eye(void) { return LM_IDENTITY; }
lm_index lm_player_load(void) { return LM_NO_INDEX; }
lm_object lm_player_get(void) { return LM_NO_OBJECT; }
void lm_body_apply_impulse(lm_object b, lm_vec3 i, lm_vec3 p) { IGNORE(&b, &i, &p); }
void lm_body_set_velocity(lm_object b, lm_vec3 v) { IGNORE(&b, &v); }
void lm_body_set_spin(lm_object b, lm_vec3 v) { IGNORE(&b, &v); }
void lm_body_set_gravity(lm_object b, lm_vec3 v) { IGNORE(&b, &v); }
void lm_body_wake(lm_object b) { IGNORE(&b); }
int lm_body_wake_tagged(const char *tag) { return IGNORE(tag), 0; }
lm_vec3 lm_body_get_velocity(lm_object b) { return IGNORE(&b), zero; }
lm_vec3 lm_body_get_spin(lm_object b) { return IGNORE(&b), zero; }
lm_vec3 lm_body_get_gravity(lm_object b) { return IGNORE(&b), zero; }
bool lm_body_is_asleep(lm_object b) { return IGNORE(&b), false; }
bool lm_ray_cast(lm_vec3 o, lm_vec3 d, float l, lm_object i, lm_hit *hit)
{
    return IGNORE(&o, &d, &l, &i, hit), false;
}
bool lm_walls_planes(float n, float f, lm_plane planes[LM_WALL_COUNT])
{
    return IGNORE(&n, &f, planes), false;
}
const char *const *lm_walls_update(float n, float f) { return IGNORE(&n, &f), NULL; }
bool lm_walls_remove(void) { return false; }
const char *const *lm_walls_names(void) { return names; }
bool lm_walls_has_tag(int wall, const char *tag) { return IGNORE(&wall, tag), false; }
