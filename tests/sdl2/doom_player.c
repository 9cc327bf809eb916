/* Preloaded into Debian's own chocolate-doom, which has no symbols: when it exits, prints where its
 * player stands. The player is the one thing in its data whose `mo` points back at it. */
#define _GNU_SOURCE

#include <fcntl.h>
#include <link.h>
#include <stdio.h>
#include <unistd.h>

#include "d_player.h"

static int search_program(struct dl_phdr_info *program, size_t size, void *memory) {
    for (const ElfW(Phdr) *part = program->dlpi_phdr;
         part < program->dlpi_phdr + program->dlpi_phnum; part++) {
        const char *first = (const char *)(program->dlpi_addr + part->p_vaddr);
        for (size_t at = 0; part->p_type == PT_LOAD && (part->p_flags & PF_W) &&
                            at + sizeof(player_t) <= part->p_memsz;
             at += sizeof(void *)) {
            const player_t *player = (const player_t *)(first + at);
            mobj_t body;
            if (pread(*(int *)memory, &body, sizeof body, (off_t)player->mo) == sizeof body &&
                body.player == player && body.type == MT_PLAYER) {
                printf("kills %d x %d y %d\n", player->killcount, body.x, body.y);
            }
        }
    }
    return 1;
}

__attribute__((destructor)) static void print_player(void) {
    int memory = open("/proc/self/mem", O_RDONLY);
    dl_iterate_phdr(search_program, &memory);
}
