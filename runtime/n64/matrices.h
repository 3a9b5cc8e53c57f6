/* Matrices as the RSP reads them. */
#ifndef LM_N64_MATRICES_H
#define LM_N64_MATRICES_H

#include <t3d/t3d.h>

static inline void lm_n64_matrix_store(T3DMat4FP *to, float columns[4][4])
{
    for (int c = 0; c < 4; c++) {
        for (int r = 0; r < 4; r++) {
            int32_t fixed = (int32_t)(columns[c][r] * 65536.0f);
            to->m[c].i[r] = fixed >> 16;
            to->m[c].f[r] = fixed;
        }
    }
    data_cache_hit_writeback(to, sizeof *to);
}

#endif
