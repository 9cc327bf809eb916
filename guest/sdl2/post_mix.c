/* The two ways in which a program can see what SDL2_mixer has mixed. They are a file of their own,
 * so that mixer.c can tell whether the linker has taken them. */
#include <SDL_mixer.h>

const char sr_sdl_post_mix = 0;

__typeof__(Mix_SetPostMix) Mix_SetPostMix_unwrapped;
__typeof__(Mix_RegisterEffect) Mix_RegisterEffect_unwrapped;

void Mix_SetPostMix(void (*mix_func)(void *, Uint8 *, int), void *arg) {
    Mix_SetPostMix_unwrapped(mix_func, arg);
}

int Mix_RegisterEffect(int chan, Mix_EffectFunc_t f, Mix_EffectDone_t d, void *arg) {
    return Mix_RegisterEffect_unwrapped(chan, f, d, arg);
}
