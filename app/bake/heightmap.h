/* Turns the outline of a PNG into the table that terrain.h reads. */
#ifndef APP_BAKE_HEIGHTMAP_H
#define APP_BAKE_HEIGHTMAP_H

#include <samerun/error.h>
#include <samerun/terrain.h>

#include <stdio.h>

#define HEIGHTMAP_MAX_SIDE 32767
#define HEIGHTMAP_MAX_PIXELS (1 << 28)
#define HEIGHTMAP_DEFAULT_THRESHOLD 127

/* Reads a PNG of any kind. A pixel is solid if its alpha, scaled to 0 to 255, is above `threshold`.
 * Release the map with heightmap_free. */
bool heightmap_read_png(const char *path, int threshold, sr_heightmap *map, sr_error *error);
void heightmap_free(sr_heightmap map);

/* The name for a file's table, such as far_hills_heightmap for "art/Far hills.png". Free it. */
char *heightmap_name_for(const char *path);

/* Writes a C header that defines the map as `name`. */
void heightmap_write_c(FILE *out, const sr_heightmap *map, const char *name, int threshold);

#endif
