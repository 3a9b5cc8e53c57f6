#include "usage.h"

lm_usage lm_used;
