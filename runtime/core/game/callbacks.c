#include "callbacks.h"

#include "../physics/crossing.h"
#include "../physics/touching.h"
#include "../physics/triggers.h"
#include "../world/events.h"
#include "../world/playback.h"
#include "foley.h"
#include "history.h"
#include "rules/rules.h"
#include "stats.h"

const char *lm_callbacks_open(void)
{
    const uint32_t rooms[LM_EVENT_TYPES] = {
        [LM_EVENT_BUTTON] = 1,
        [LM_EVENT_DROP] = 2,
        [LM_EVENT_USE] = 1,
        [LM_EVENT_PICK_UP] = 1,
        [LM_EVENT_CROSS] = lm_scene.portal_count ? LM_MAX_CROSSINGS * lm_bodies.capacity : 0,
        [LM_EVENT_TOUCH] = LM_NEW_TOUCHES * lm_bodies.capacity,
        [LM_EVENT_CLIP_END] = lm_playback_capacity(),
        [LM_EVENT_LEAVE] = 1,
        [LM_EVENT_ENTER] = 1,
    };
    if (lm_callbacks.contact) lm_events_want(LM_EVENT_TOUCH);
    if (lm_callbacks.trigger) lm_events_want(LM_EVENT_ENTER);
    return lm_events_open(rooms);
}

void lm_callbacks_update(void)
{
    if (lm_callbacks.update) lm_callbacks.update();
}

static void cross(lm_index traveller, const lm_portal *entry)
{
    lm_world.teleports[traveller]++;
    if (traveller == lm_player_index()) lm_history_travel(entry);
    if (lm_callbacks.cross)
        lm_callbacks.cross(lm_handle_of(traveller), lm_handle_of(entry->object));
}

static void answer(const lm_event *event)
{
    lm_index subject = lm_index_of(event->subject);
    /* An earlier callback may have destroyed the subject. */
    if (event->subject != LM_NO_OBJECT && subject == LM_NO_INDEX) return;
    switch (event->type) {
    case LM_EVENT_BUTTON: lm_stats_press(event->buttons); break;
    case LM_EVENT_CROSS: cross(subject, event->entry); break;
    case LM_EVENT_TOUCH:
        lm_foley_touch(subject, event->hit.speed);
        if (lm_callbacks.contact) lm_callbacks.contact(event->subject, &event->hit);
        break;
    case LM_EVENT_LEAVE:
    case LM_EVENT_ENTER:
        if (lm_callbacks.trigger)
            lm_callbacks.trigger(event->volume, event->subject, event->type == LM_EVENT_ENTER);
        break;
    default: break;
    }
    lm_rules_answer(event);
}

void lm_callbacks_deliver(void)
{
    lm_trigger_scan scan = {0};
    do {
        for (lm_event event; lm_events_pop(&event);) answer(&event);
    } while (lm_triggers_find_next(&scan));
}
