#include <samerun/draw.h>
#include <samerun/sound.h>

#include "game/game.h"

#include <math.h>
#include <string.h>

#define TAU 6.283185307179586
#define DEFAULT_HZ 440
#define ATTACK_SECONDS 0.003 /* long enough not to click */
#define HEADROOM 0.5         /* so that several cues at once do not clip */
#define NOISE_VALUES_A_CYCLE 4

#define UNNOTICED_BELOW_MS 20
#define NOTICED_FROM_MS 25
#define TOO_SLOW_ABOVE_MS 40

/* Rounds off a jump from -1 to 1 at phase 0 over one sample each way, which takes out most of its
 * aliasing (a polynomial band-limited step). */
static double soften_jump(double phase, double phase_step) {
    if (phase < phase_step) {
        double after = 1 - phase / phase_step;
        return -after * after;
    }
    if (phase > 1 - phase_step) {
        double before = 1 - (1 - phase) / phase_step;
        return before * before;
    }
    return 0;
}

static double noise_at(double position) {
    double whole = floor(position);
    int index = (int)whole;
    double from = sr_draw_noise(0, index);
    return 2 * (from + (sr_draw_noise(0, index + 1) - from) * (position - whole)) - 1;
}

/* Square and saw are scaled down to sound about as loud as the rest. */
static double wave_at(sr_wave wave, double cycles, double phase_step) {
    double phase = cycles - floor(cycles);
    switch (wave) {
    case SR_WAVE_SINE:
        return sin(TAU * phase);
    case SR_WAVE_TRIANGLE:
        return 1 - 4 * fabs(phase - 0.5);
    case SR_WAVE_SQUARE:
        return 0.5 * ((phase < 0.5 ? 1 : -1) + soften_jump(phase, phase_step) -
                      soften_jump(fmod(phase + 0.5, 1), phase_step));
    case SR_WAVE_SAW:
        return 0.6 * (1 - 2 * phase + soften_jump(phase, phase_step));
    default:
        return noise_at(cycles * NOISE_VALUES_A_CYCLE);
    }
}

static double volume_percent(const sr_cue_desc *cue) {
    return cue->volume_percent ? fmin(cue->volume_percent, 100) : SR_DEFAULT_VOLUME_PERCENT;
}

size_t sr_sound_render(const sr_cue_desc *cue, uint32_t sample_rate, float *samples,
                       size_t capacity) {
    if (cue->wave < SR_WAVE_SINE || cue->wave > SR_WAVE_NOISE) {
        return 0;
    }
    size_t count = (size_t)((uint64_t)cue->ms * sample_rate / 1000);
    double percent = volume_percent(cue);
    double start_hz = cue->start_hz ? cue->start_hz : DEFAULT_HZ;
    double end_hz = cue->end_hz ? cue->end_hz : start_hz;

    double cycles = 0;
    for (size_t i = 0; i < count && i < capacity; i++) {
        double progress = (double)i / (double)count;
        double hz = start_hz * pow(end_hz / start_hz, progress);
        double phase_step = fmin(hz / sample_rate, 0.5);
        double attack = fmin((double)i / (ATTACK_SECONDS * sample_rate), 1);
        double gain = HEADROOM * percent / 100 * attack * (1 - progress) * (1 - progress);
        samples[i] = (float)(gain * wave_at(cue->wave, cycles, phase_step));
        cycles += phase_step;
    }
    return count;
}

bool sr_sound_is_asset(const char *name) {
    const char *ending = strrchr(name, '.');
    char lower[sizeof ".wav"] = "";
    for (size_t i = 0; ending && strlen(ending) == sizeof lower - 1 && ending[i]; i++) {
        lower[i] = (char)(ending[i] | ('a' - 'A'));
    }
    return strcmp(lower, ".wav") == 0 || strcmp(lower, ".ogg") == 0;
}

int sr_sound_asset(const sr_game *game, int kind) {
    const char *cue = game->cues[kind].name;
    for (int i = 0; game->assets && game->assets[i].name; i++) {
        const char *name = game->assets[i].name;
        if (sr_sound_is_asset(name) && strrchr(name, '.') == name + strlen(cue) &&
            strncmp(name, cue, strlen(cue)) == 0) {
            return i;
        }
    }
    return -1;
}

float sr_sound_gain(const sr_cue_desc *cue) {
    return (float)(volume_percent(cue) / SR_DEFAULT_VOLUME_PERCENT);
}

sr_latency sr_sound_latency(float ms) {
    if (ms < UNNOTICED_BELOW_MS) {
        return SR_LATENCY_UNNOTICED;
    }
    if (ms < NOTICED_FROM_MS) {
        return SR_LATENCY_BORDERLINE;
    }
    return ms <= TOO_SLOW_ABOVE_MS ? SR_LATENCY_NOTICED : SR_LATENCY_TOO_SLOW;
}

const char *sr_latency_name(sr_latency latency) {
    switch (latency) {
    case SR_LATENCY_UNNOTICED:
        return "unnoticed";
    case SR_LATENCY_BORDERLINE:
        return "borderline";
    case SR_LATENCY_NOTICED:
        return "noticed";
    default:
        return "too slow";
    }
}
