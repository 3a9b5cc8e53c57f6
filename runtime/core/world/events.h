/* The one queue of what happens in a step.
 *
 * Lower layers cannot call the game, whose callbacks may spawn and destroy what a loop is working
 * on. They push events instead, and game/callbacks.c pops them once physics has finished. */
#ifndef LM_EVENTS_H
#define LM_EVENTS_H

#include "portal.h"

/* Events leave the queue by type, in this order, and within a type in the order they came. */
typedef enum {
    LM_EVENT_BUTTON, /* `buttons` have gone down */
    LM_EVENT_DROP,   /* the subject, the player, has let go of `object` */
    LM_EVENT_USE,
    LM_EVENT_PICK_UP,
    LM_EVENT_CROSS,    /* the subject has gone into `entry` */
    LM_EVENT_TOUCH,    /* the subject has begun to touch what `hit` names */
    LM_EVENT_CLIP_END, /* the clip of `object` has ended; there is no subject */
    LM_EVENT_LEAVE,    /* the subject has left `volume` */
    LM_EVENT_ENTER,
    LM_EVENT_TYPES
} lm_event_type;

typedef struct {
    lm_event_type type;
    lm_object subject; /* a body or the player */
    union {
        uint32_t buttons;
        const lm_portal *entry;
        lm_hit hit;
        lm_object volume;
        lm_object object;
    };
} lm_event;

/* `rooms` says how many events of each type the queue must hold at once. */
const char *lm_events_open(const uint32_t rooms[LM_EVENT_TYPES]);

/* Touches and triggers take time to find, so physics looks only for the types that are wanted. */
void lm_events_want(lm_event_type type);
bool lm_events_are_wanted(lm_event_type type);

/* False if there is no room for another of its type. One type never crowds out another. */
bool lm_events_push(const lm_event *event);
/* False once the queue is empty. */
bool lm_events_pop(lm_event *event);

#endif
