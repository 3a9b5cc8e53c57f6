/* The surface is felt with rays: short ones into it, for its edges and holes, and long ones just
 * above it, for what stands on it. The portal is first slid clear of the edges that lie straight
 * up, down and to either side. If something else is still in the way, spots nearby are tried. */
#include "fitting.h"

#include "crossing.h"
#include "ray.h"
#include "scenery.h"

#define LINES 5     /* of rays, each way across the aperture */
#define HALVINGS 8  /* in the search for an edge */
#define NUDGES 4    /* each way from the first spot */
#define INSET 0.98f /* of the aperture that is felt, so that it may touch a floor or a corner */
#define SILL 0.75f  /* in half heights: a doorway that is less far above a floor goes down to it */
#define FLATNESS 0.999f

/* Points of the surface are given as x and z from the site's point, in metres. */
typedef struct {
    const lm_portal *portal;
    const lm_site *site;
    lm_vec3 right;
    float half_width, half_height, skin;
} fitting;

typedef struct {
    float x, z;
} spot;

static lm_vec3 point_at(const fitting *f, spot at, float height)
{
    lm_vec3 point = lm_step_by(f->site->point, f->site->normal, height);
    return lm_step_by(lm_step_by(point, f->right, at.x), f->site->up, at.z);
}

static bool is_backed(const fitting *f, spot at)
{
    lm_ray ray = {point_at(f, at, f->skin / 2), point_at(f, at, -f->skin / 2), .fraction = 1};
    return lm_ray_meets_uncut_scenery(&ray) && lm_dot(ray.normal, f->site->normal) > FLATNESS &&
           !lm_scenery_has_travelled(ray.object) &&
           (!*f->site->tag || lm_world_has_tag(ray.object, f->site->tag));
}

/* How much of the way between two points is clear of scenery. */
static float clearance(lm_vec3 from, lm_vec3 to)
{
    lm_ray ray = {from, to, .fraction = 1};
    lm_ray_meets_uncut_scenery(&ray);
    return ray.fraction;
}

static float clearance_along(const fitting *f, spot from, spot to)
{
    return clearance(point_at(f, from, f->skin), point_at(f, to, f->skin));
}

/* How much of the way from the site's point to `end` is surface that a portal may cover. */
static float room_toward(const fitting *f, spot end)
{
    float low = 0, high = clearance_along(f, (spot){0, 0}, end);
    for (int i = 1; i <= LINES; i++) {
        float share = high * (float)i / LINES;
        if (!is_backed(f, (spot){end.x * share * 0.999f, end.z * share * 0.999f})) {
            high = share;
            break;
        }
        low = share;
    }
    for (int i = 0; i < HALVINGS && low < high; i++) {
        float middle = (low + high) / 2;
        *(is_backed(f, (spot){end.x * middle, end.z * middle}) ? &low : &high) = middle;
    }
    return low;
}

static spot first_spot(const fitting *f)
{
    float w = f->half_width, h = f->half_height;
    spot at = {w * (room_toward(f, (spot){w, 0}) - room_toward(f, (spot){-w, 0})),
               h * (room_toward(f, (spot){0, h}) - room_toward(f, (spot){0, -h}))};
    float depth = h * (1 + SILL), drop = clearance_along(f, (spot){0, 0}, (spot){0, -depth});
    if (f->site->stands && drop < 1) at.z = h - drop * depth;
    return at;
}

/* Whether another portal that is shown reaches into the aperture, or the space just before it. */
static bool meets_portal(const fitting *f, spot at, const lm_portal *other)
{
    if (other == f->portal || other->object == LM_NO_INDEX || !lm_is_shown(other->object))
        return false;
    const lm_matrix *m = &lm_world.matrices[other->object];
    lm_vec3 apart = lm_sub(m->origin, point_at(f, at, 0));
    const lm_vec3 halves[] = {lm_mul(m->x, other->half_width), lm_mul(m->z, other->half_height),
                              lm_mul(f->right, f->half_width * INSET),
                              lm_mul(f->site->up, f->half_height * INSET),
                              lm_mul(f->site->normal, f->skin)};
    enum { AXES = sizeof halves / sizeof *halves };
    for (int axis = 0; axis < AXES; axis++) {
        float reach = 0;
        for (int i = 0; i < AXES; i++) reach += fabsf(lm_dot(halves[i], halves[axis]));
        if (fabsf(lm_dot(apart, halves[axis])) > reach) return false;
    }
    return true;
}

static bool fits(const fitting *f, spot at)
{
    static const float ACROSS[LINES] = {-INSET, INSET, 0, -0.5f,
                                        0.5f}; /* the likeliest to fail first */
    LM_EACH_PORTAL (other)
        if (meets_portal(f, at, other)) return false;
    float w = f->half_width, h = f->half_height;
    for (int i = 0; i < LINES; i++) {
        float x = at.x + ACROSS[i] * w, z = at.z + ACROSS[i] * h;
        if (clearance_along(f, (spot){x, at.z + INSET * h}, (spot){x, at.z - INSET * h}) < 1 ||
            clearance_along(f, (spot){at.x - INSET * w, z}, (spot){at.x + INSET * w, z}) < 1)
            return false;
        for (int j = 0; j < LINES; j++)
            if (!is_backed(f, (spot){x, at.z + ACROSS[j] * h})) return false;
    }
    return clearance(point_at(f, at, f->skin), point_at(f, at, lm_min(w, h))) == 1;
}

/* Tries the spots round `at`, along the axes before the diagonals, and moves it to one that fits.
 */
static bool nudge(const fitting *f, spot *at)
{
    static const spot WAYS[] = {{1, 0},  {-1, 0},  {0, -1}, {0, 1},
                                {1, -1}, {-1, -1}, {1, 1},  {-1, 1}};
    for (int ring = 1; ring <= NUDGES; ring++) {
        float share = (float)ring / NUDGES;
        for (const spot *way = WAYS; way < WAYS + sizeof WAYS / sizeof *WAYS; way++) {
            spot next = {at->x + way->x * share * f->half_width,
                         at->z + way->z * share * f->half_height};
            if (fabsf(next.x) > f->half_width || fabsf(next.z) > f->half_height || !fits(f, next))
                continue;
            *at = next;
            return true;
        }
    }
    return false;
}

bool lm_fitting_find(const lm_portal *portal, const lm_site *site, lm_matrix *matrix)
{
    lm_vec3 scale = lm_matrix_lengths(&lm_world.matrices[portal->object]);
    fitting f = {portal,
                 site,
                 lm_cross(site->up, site->normal),
                 portal->half_width * scale.x,
                 portal->half_height * scale.z,
                 lm_mouth_skin(portal)};
    if (!is_backed(&f, (spot){0, 0})) return false;
    spot at = first_spot(&f);
    if (!fits(&f, at) && !nudge(&f, &at)) return false;
    *matrix = (lm_matrix){f.right, lm_negate(site->normal), site->up, point_at(&f, at, f.skin / 2)};
    lm_matrix_scale(matrix, scale);
    return true;
}
