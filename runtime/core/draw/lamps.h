/* The lights that shine in a view: the world's own, and their images beyond nearby portals. */
#ifndef LM_LAMPS_H
#define LM_LAMPS_H

#include "plan.h"
#include "view.h"

typedef struct {
    lm_light light;   /* in the world's space */
    float brightness; /* of its strongest channel, out of 255 */
    bool is_image;
    lm_plane exit; /* an image lights only what reaches in front of this */
} lm_lamp;

/* A lamp, as it shines on something. */
typedef struct {
    const lm_lamp *lamp;
    float strength, distance;
} lm_lamp_choice;

const char *lm_lamps_open(void);
/* Forgets the last frame. */
void lm_lamps_reset(void);
/* Returns the lamps of the view, for which the world must be posed. They hold until the next call.
 */
const lm_lamp *lm_lamps_find(const lm_view *view, uint32_t *count);

static inline float lm_light_falloff(float radius, float distance)
{
    return distance > radius ? radius * radius / (distance * distance) : 1;
}

static inline uint32_t lm_light_dim(uint32_t color, float strength)
{
    uint32_t k = (uint32_t)lm_clamp(strength * 256, 0, 256);
    return ((color >> 8 & 0x00FF00FF) * k & 0xFF00FF00) |
           ((color & 0x00FF00FF) * k >> 8 & 0x00FF00FF);
}

/* How strongly a lamp shines on the nearest part of a sphere. */
static inline lm_lamp_choice lm_lamp_weigh(const lm_lamp *lamp, const lm_sphere *sphere)
{
    if (lamp->light.radius == 0) return (lm_lamp_choice){lamp, lamp->brightness, 0};
    float distance = lm_length(lm_sub(lamp->light.place, sphere->center));
    float share = lm_light_falloff(lamp->light.radius, distance - sphere->radius);
    return (lm_lamp_choice){lamp, lamp->brightness * share, distance};
}

/* Whether `a` is the stronger, or else the nearer. Their order in the scene never decides. */
bool lm_lamp_outshines(const lm_lamp_choice *a, const lm_lamp_choice *b);

#endif
