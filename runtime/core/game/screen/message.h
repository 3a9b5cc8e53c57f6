/* A text on the screen, in which `{name}` shows a variable as it changes. */
#ifndef LM_MESSAGE_H
#define LM_MESSAGE_H

#include "../../scene/hud.h"

typedef struct {
    char source[LM_MAX_TEXT], shown[LM_MAX_TEXT];
} lm_message;

/* `text` is copied. These two return whether what is shown has changed. */
bool lm_message_set(lm_message *message, const char *text);
bool lm_message_refresh(lm_message *message);

#endif
