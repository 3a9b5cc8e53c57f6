/* The game's callbacks, apart from callbacks.c, since the rules that it runs call one of them. */
#include "callbacks.h"

lm_game lm_callbacks;
