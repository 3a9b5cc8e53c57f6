/* What a record holds in place of an index, to name nothing. */
#ifndef LM_NONE_H
#define LM_NONE_H

#define LM_NONE 0xFFFFFFFFu

#endif
