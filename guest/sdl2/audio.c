/* The audio driver. SDL's audio thread fills a buffer whenever the last has played, by the fibers'
 * clock, so the program's callback runs at the same moments wherever the run is played. The samples
 * are converted and kept only if a host listens. */
#include "drivers.h"

#include "audio/SDL_sysaudio.h"
#include "fibers.h"
#include "system.h"

#include <samerun/program.h>

#define MAX_BUFFER_FRAMES 8192
#define MAX_SAMPLE_RATE 48000
/* Holds a buffer and a tick, even at one tick a second. */
#define RING_FRAMES 65536u

struct SDL_PrivateAudioData {
    uint64_t next_frame; /* counted from the run's start */
    uint8_t buffer[];
};

/* What the devices have played, added up. Each frame is cleared once the run has had it. */
static int16_t ring[RING_FRAMES][2], tick_frames[MAX_SAMPLE_RATE][2];
static uint32_t sample_rate;
static int open_devices;
static uint64_t written_until;
static uint32_t audio_fiber; /* of the device that was opened last */

static uint64_t frame_at(uint64_t ns) {
    return ns / SR_NS_PER_SECOND * sample_rate +
           ns % SR_NS_PER_SECOND * sample_rate / SR_NS_PER_SECOND;
}

static uint64_t start_of_frame_ns(uint64_t frame) {
    return frame / sample_rate * SR_NS_PER_SECOND +
           (frame % sample_rate * SR_NS_PER_SECOND + sample_rate - 1) / sample_rate;
}

/* Where the spec is changed here, SDL converts, unless the program allows the change. */
static int open_device(SDL_AudioDevice *device, const char *name) {
    (void)name;
    SDL_AudioSpec *spec = &device->spec;
    if (open_devices == 0) {
        sample_rate = (uint32_t)SDL_clamp(spec->freq, 1, MAX_SAMPLE_RATE);
        written_until = 0;
        SDL_zeroa(ring);
    }
    spec->freq = (int)sample_rate;
    spec->channels = SDL_min(spec->channels, 2);
    spec->samples = SDL_min(spec->samples, MAX_BUFFER_FRAMES);
    if (spec->format != AUDIO_U8 && spec->format != AUDIO_F32SYS) {
        spec->format = AUDIO_S16SYS;
    }
    SDL_CalculateAudioSpec(spec);
    device->hidden = SDL_malloc(sizeof *device->hidden + spec->size);
    if (!device->hidden) {
        return SDL_OutOfMemory();
    }
    device->hidden->next_frame = frame_at(sr_fiber_now_ns());
    open_devices++;
    return 0;
}

static void close_device(SDL_AudioDevice *device) {
    SDL_free(device->hidden);
    open_devices--;
}

static Uint8 *get_buffer(SDL_AudioDevice *device) {
    return device->hidden->buffer;
}

static void note_thread(SDL_AudioDevice *device) {
    (void)device;
    audio_fiber = sr_fiber_id();
}

bool sr_sdl_fills_unheard_buffer(void) {
    return audio_fiber != 0 && sr_fiber_id() == audio_fiber && !sr_program_is_heard();
}

static int sample_at(SDL_AudioFormat format, const void *buffer, size_t index) {
    if (format == AUDIO_F32SYS) {
        return (int)(SDL_clamp(((const float *)buffer)[index], -1, 1) * INT16_MAX);
    }
    return format == AUDIO_U8 ? (((const uint8_t *)buffer)[index] + INT8_MIN) * (UINT8_MAX + 1)
                              : ((const int16_t *)buffer)[index];
}

static void play(SDL_AudioDevice *device) {
    const SDL_AudioSpec *spec = &device->spec;
    struct SDL_PrivateAudioData *own = device->hidden;
    /* After a callback that took longer than its buffer lasts, there is a gap. */
    if (own->next_frame + spec->samples < frame_at(sr_fiber_now_ns())) {
        own->next_frame = frame_at(sr_fiber_now_ns());
    }
    for (size_t i = 0; sr_program_is_heard() && i < spec->samples; i++) {
        int16_t *frame = ring[(own->next_frame + i) % RING_FRAMES];
        for (size_t side = 0; side < 2; side++) {
            size_t index = i * spec->channels + side % spec->channels;
            int sum = frame[side] + sample_at(spec->format, own->buffer, index);
            frame[side] = (int16_t)SDL_clamp(sum, INT16_MIN, INT16_MAX);
        }
        written_until = SDL_max(written_until, own->next_frame + i + 1);
    }
    own->next_frame += spec->samples;
}

/* It wakes a little early, so that the next buffer is whole before a tick that ends in it does. */
static void wait_for_room(SDL_AudioDevice *device) {
    uint64_t due_ns = start_of_frame_ns(device->hidden->next_frame);
    sr_fiber_wait(NULL, due_ns - SDL_min(due_ns, SR_NS_PER_MS));
}

void sr_sdl_send_sound(sr_ctx *ctx, uint64_t from_ns, uint64_t until_ns) {
    if (sample_rate == 0) {
        return;
    }
    uint64_t first = frame_at(from_ns);
    uint32_t count = (uint32_t)(frame_at(until_ns) - first);
    for (uint32_t i = 0; (sr_program_is_heard() || first < written_until) && i < count; i++) {
        SDL_memcpy(tick_frames[i], ring[(first + i) % RING_FRAMES], sizeof *ring);
        SDL_memset(ring[(first + i) % RING_FRAMES], 0, sizeof *ring);
    }
    sr_ctx_sound(ctx, tick_frames[0], count, sample_rate);
}

/* SDL lets a driver's device be opened more than once only if the driver lists it. */
static void detect_devices(void) {
    SDL_AddAudioDevice(SDL_FALSE, DEFAULT_OUTPUT_DEVNAME, NULL, ring);
}

static SDL_bool init(SDL_AudioDriverImpl *driver) {
    driver->OpenDevice = open_device;
    driver->CloseDevice = close_device;
    driver->ThreadInit = note_thread;
    driver->GetDeviceBuf = get_buffer;
    driver->PlayDevice = play;
    driver->WaitDevice = wait_for_room;
    driver->DetectDevices = detect_devices;
    driver->SupportsNonPow2Samples = SDL_TRUE;
    return SDL_TRUE;
}

AudioBootStrap DUMMYAUDIO_bootstrap = {"samerun", "Samerun's audio driver", init, SDL_FALSE};
