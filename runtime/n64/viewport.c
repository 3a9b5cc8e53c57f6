#include "viewport.h"

#include <t3d/t3d.h>

#include "../core/base/assertion.h"

#define W_SCALE (1 / 256.0f)
#define DEPTH_OFFSET 0x3FFF /* puts z = 0 at the far end of the depth buffer */
/* In LM_DRAW_UNITS. From a camera that is further from the origin, Tiny3D's fixed point would
 * overflow, so it is given the world scaled down about the eye, which looks the same. */
#define FARTHEST_EYE 24000.0f

static int lifted;           /* steps of depth */
static T3DViewport viewport; /* the game can reach it through t3d_viewport_get */
static lm_rect scissor;
static bool is_attached, has_guard_band, was_handed_over;
static const lm_plan *lent; /* while the game draws */

/* Tiny3D's guard band reaches behind the near plane too. In perspective that is too near the eye to
 * matter, unless the plane is oblique. */
static bool allows_guard_band(const lm_lens *lens) { return !lens->orthographic && !lens->oblique; }

static void attach(const T3DMat4 *projection, const T3DMat4 *camera, bool guard_band)
{
    viewport = t3d_viewport_create();
    viewport.matProj = *projection;
    if (!guard_band) viewport.guardBandScale = 1;
    has_guard_band = guard_band;
    t3d_viewport_set_view_matrix(&viewport, camera);
    t3d_viewport_set_w_normalize(&viewport, 0, 2 / W_SCALE);
    t3d_viewport_attach(&viewport);
}

static void attach_plain(bool guard_band)
{
    T3DMat4 identity;
    t3d_mat4_identity(&identity);
    attach(&identity, &identity, guard_band);
}

void lm_viewport_reset(void)
{
    if (is_attached && !was_handed_over) return;
    is_attached = true;
    attach_plain(true);
    t3d_state_set_depth_offset(DEPTH_OFFSET);
    lifted = 0;
    t3d_fog_set_enabled(false);
    if (!was_handed_over) return;
    t3d_light_set_exposure(1);
    t3d_state_set_vertex_fx(T3D_VERTEX_FX_NONE, 0, 0);
    t3d_state_set_alpha_to_tile(false);
    t3d_state_set_lighting_mode(T3D_LIGHTING_MODE_MUL);
}

void lm_viewport_scissor(lm_rect box)
{
    scissor = box;
    rdpq_set_scissor(box.left, box.top, box.right, box.bottom);
}

void lm_viewport_restore_scissor(void) { lm_viewport_scissor(scissor); }

void lm_viewport_suit(const lm_lens *lens)
{
    if (allows_guard_band(lens) == has_guard_band) return;
    attach_plain(!has_guard_band);
    lm_viewport_restore_scissor();
}

void lm_viewport_lift(int steps)
{
    if (steps != lifted) t3d_state_set_depth_offset(DEPTH_OFFSET - steps);
    lifted = steps;
}

static void look_from(lm_vec3 origin)
{
    /* Tiny3D's own cameras look along -Z, and its lights need axes of equal length. */
    const lm_matrix *m = &lent->to_view;
    lm_matrix rows = {{m->x.x, m->y.x, m->z.x}, {m->x.y, m->y.y, m->z.y}, {m->x.z, m->y.z, m->z.z}};
    lm_vec3 back = lm_normalize(lm_mul(rows.z, -1));
    lm_vec3 right = lm_normalize(lm_step_by(rows.x, back, -lm_dot(rows.x, back)));
    lm_matrix eye = {right, lm_cross(back, right), back, lm_sub(lent->eye, origin)};
    lm_matrix lens = lm_matrix_mul(m, &eye), view = lm_matrix_invert(&eye);
    lens.origin = lm_v3(0, 0, 0);
    float scale = FARTHEST_EYE / lm_max(lm_length(view.origin) * LM_DRAW_UNITS, FARTHEST_EYE);

    T3DMat4 projection, camera;
    lm_plan_project(&lent->lens, &lens, projection.m);
    const lm_vec3 *columns[] = {&view.x, &view.y, &view.z, &view.origin};
    for (int c = 0; c < 4; c++) {
        lm_vec3 v = lm_mul(*columns[c], c == 3 ? scale * LM_DRAW_UNITS : scale);
        memcpy(camera.m[c], (float[4]){v.x, v.y, v.z, c == 3}, sizeof camera.m[c]);
        projection.m[3][c] *= scale * LM_DRAW_UNITS;
    }
    attach(&projection, &camera, allows_guard_band(&lent->lens));
}

void lm_draw_set_origin(lm_vec3 origin)
{
    LM_ASSERT(lent, "Call lm_draw_set_origin only within the game's draw");
    rspq_wait(); /* until the RSP has read the viewport's matrices, which are written over */
    look_from(origin);
}

void lm_viewport_hand_over(const lm_plan *plan, void (*draw)(void))
{
    was_handed_over = true;
    lent = plan;
    lm_viewport_lift(0);
    t3d_frame_start();
    rdpq_mode_combiner(RDPQ_COMBINER_SHADE);
    look_from(lm_v3(0, 0, 0));
    t3d_state_set_drawflags(T3D_FLAG_DEPTH | T3D_FLAG_SHADED);
    t3d_light_set_ambient((uint8_t[4]){255, 255, 255, 255});
    t3d_light_set_count(0);
    draw();
    lent = NULL;
}
