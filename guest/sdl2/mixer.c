/* What stands in front of SDL2_mixer. */
#include "drivers.h"
#include "fibers.h"

#include <SDL_mixer.h>

int Mix_Playing_unwrapped(int channel);

/* Programs wait for a sound's end with `while (Mix_Playing(channel));`, which must let time pass.
 */
int Mix_Playing(int channel) {
    sr_fiber_poll();
    return Mix_Playing_unwrapped(channel);
}

/* Linked only into a program that has a way to see the mix. */
extern const char sr_sdl_post_mix __attribute__((weak));

bool sr_sdl_mix_is_needed(void) {
    return &sr_sdl_post_mix || !sr_sdl_fills_unheard_buffer();
}

void sr_sdl_mix(Uint8 *mix, const Uint8 *samples, SDL_AudioFormat format, Uint32 size, int volume) {
    if (sr_sdl_mix_is_needed()) {
        SDL_MixAudioFormat(mix, samples, format, size, volume);
    }
}
