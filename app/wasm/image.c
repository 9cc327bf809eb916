#include "wasm/image.h"

#include <errno.h>
#include <fcntl.h>
#include <sys/mman.h>
#include <unistd.h>

/* Segments that a linker has laid end to end, or an optimiser has split, make one extent. */
#define MAX_GAP_BYTES WASM_PAGE_BYTES

static void cover(wasm_image *image, sr_segment segment) {
    size_t page = (size_t)sysconf(_SC_PAGESIZE);
    struct wasm_extent added = {segment.address / page * page,
                                (segment.address + segment.bytes.size + page - 1) / page * page};
    struct wasm_extent *last =
        image->extent_count ? &image->extents[image->extent_count - 1] : NULL;
    if (!last ||
        (added.start > last->end + MAX_GAP_BYTES && image->extent_count < WASM_MAX_EXTENTS)) {
        image->extents[image->extent_count++] = added;
    } else {
        last->start = added.start < last->start ? added.start : last->start;
        last->end = added.end > last->end ? added.end : last->end;
    }
}

static bool write_segment(int file, sr_segment segment) {
    for (size_t done = 0; done < segment.bytes.size;) {
        ssize_t count =
            TEMP_FAILURE_RETRY(pwrite(file, segment.bytes.data + done, segment.bytes.size - done,
                                      (off_t)(segment.address + done)));
        if (count <= 0) {
            return false;
        }
        done += (size_t)count;
    }
    return true;
}

/* The game's address 0 comes to lie at `shift`. */
static bool make_image(wasm_image *image, const sr_image *data, uint32_t shift, sr_error *error) {
    *image = (wasm_image){.file = memfd_create("game-data", MFD_CLOEXEC | MFD_ALLOW_SEALING),
                          .pages = data->initial_pages + shift / SR_WASM_PAGE_BYTES,
                          .max_pages = shift ? SR_WASM_MAX_PAGES : data->max_pages};
    bool ok =
        image->file >= 0 && ftruncate(image->file, (off_t)(image->pages * WASM_PAGE_BYTES)) == 0;
    for (uint32_t i = 0; ok && i < data->segment_count; i++) {
        sr_segment segment = {data->segments[i].address + shift, data->segments[i].bytes};
        ok = write_segment(image->file, segment);
        if (segment.bytes.size > 0) {
            cover(image, segment);
        }
    }
    /* Sealed, so that not even a run that broke out of its memory could change the next one's. */
    return (ok && fcntl(image->file, F_ADD_SEALS,
                        F_SEAL_WRITE | F_SEAL_GROW | F_SEAL_SHRINK | F_SEAL_SEAL) == 0) ||
           sr_fail(error, SR_ERROR_SYSTEM, "cannot load the game's data: %s", strerror(errno));
}

bool wasm_module_read(wasm_module *module, sr_bytes bytes, sr_error *error) {
    *module = (wasm_module){0};
    sr_image data;
    bool ok = wasm_file_image(bytes, &data, error) &&
              wasm_file_split(bytes, &module->code, error) &&
              make_image(&module->image, &data, 0, error);
    sr_image_free(&data);
    return ok;
}

/* The runner then reads unwritten pages from the same file that instances map. */
static bool point_into_file(wasm_module *module, sr_error *error) {
    size_t size = module->image.pages * WASM_PAGE_BYTES;
    uint8_t *mapped = mmap(NULL, size, PROT_READ, MAP_PRIVATE, module->image.file, 0);
    if (mapped == MAP_FAILED) {
        return sr_fail_memory(error);
    }
    module->mapped = mapped;
    const sr_image *data = &module->tracking.image;
    for (uint32_t i = 0; i < data->segment_count; i++) {
        data->segments[i].bytes.data = mapped + SR_TRACK_SHIFT + data->segments[i].address;
    }
    return true;
}

bool wasm_module_read_tracked(wasm_module *module, sr_bytes bytes, sr_error *error) {
    *module = (wasm_module){0};
    sr_writer tracked = {0};
    bool ok = wasm_file_check(bytes, error) &&
              sr_door_track(&module->tracking, bytes, &tracked, error) &&
              wasm_file_split(sr_writer_bytes(&tracked), &module->code, error) &&
              make_image(&module->image, &module->tracking.image, SR_TRACK_SHIFT, error) &&
              point_into_file(module, error);
    sr_writer_free(&tracked);
    return ok;
}

void wasm_module_free(wasm_module *module) {
    if (module->mapped) {
        munmap(module->mapped, module->image.pages * WASM_PAGE_BYTES);
    }
    sr_image_free(&module->tracking.image);
    if (module->image.file > 0) {
        close(module->image.file);
    }
    sr_writer_free(&module->code);
    *module = (wasm_module){0};
}

bool wasm_image_map(const wasm_image *image, uint8_t *memory) {
    bool ok = true;
    for (uint32_t i = 0; ok && i < image->extent_count; i++) {
        const struct wasm_extent *extent = &image->extents[i];
        ok = mmap(memory + extent->start, extent->end - extent->start, PROT_READ | PROT_WRITE,
                  MAP_PRIVATE | MAP_FIXED, image->file, (off_t)extent->start) != MAP_FAILED;
    }
    return ok;
}
