/* One of the game's files, as a back end has found it. It holds nothing that must be given back,
 * so it may be copied, and kept from one level to the next. */
#ifndef LM_ROM_FILE_H
#define LM_ROM_FILE_H

#include <stdint.h>

typedef struct {
    uint32_t size;
    union {
        uint32_t address; /* on the cartridge */
        char name[32];    /* within filesystem/, where there is no cartridge */
    };
} lm_rom_file;

#endif
