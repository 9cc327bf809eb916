/* What libxmp's core player leaves to whoever builds it: which kinds of tracker music it reads. */
#include <stddef.h>

extern const struct format_loader libxmp_loader_it, libxmp_loader_mod, libxmp_loader_s3m,
    libxmp_loader_xm;

const struct format_loader *const SDL_private_format_loaders[] = {
    &libxmp_loader_xm, &libxmp_loader_mod, &libxmp_loader_it, &libxmp_loader_s3m, NULL};

/* For a song whose samples are files beside it, which SDL2_mixer has no way to open. */
int libxmp_copy_name_for_fopen(const char *path, const char *name, int size) {
    (void)path;
    (void)name;
    (void)size;
    return -1;
}
