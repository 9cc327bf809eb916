#include "test.h"

#include <samerun/sound.h>

#include <math.h>

#define RATE 48000

static float samples[RATE];

static int upward_crossings(size_t from, size_t to) {
    int crossings = 0;
    for (size_t i = from + 1; i < to; i++) {
        crossings += samples[i - 1] < 0 && samples[i] >= 0;
    }
    return crossings;
}

static float peak(size_t from, size_t to) {
    float highest = 0;
    for (size_t i = from; i < to; i++) {
        assert_true(isfinite(samples[i]));
        highest = fmaxf(highest, fabsf(samples[i]));
    }
    return highest;
}

TEST(each_tone_has_its_pitch) {
    for (sr_wave wave = SR_WAVE_SINE; wave <= SR_WAVE_SAW; wave++) {
        sr_cue_desc cue = {"tone", wave, 440, 0, 1000, 0};
        assert_int_equal(sr_sound_render(&cue, RATE, samples, RATE), RATE);
        assert_in_range(upward_crossings(0, RATE), 439, 441);
    }
}

TEST(a_tone_glides) {
    sr_sound_render(&(sr_cue_desc){"glide", SR_WAVE_SINE, 200, 2000, 1000, 0}, RATE, samples, RATE);
    assert_in_range(upward_crossings(0, RATE / 10), 20, 25);
    assert_in_range(upward_crossings(RATE - RATE / 10, RATE), 170, 190);
}

TEST(no_sound_clicks_or_clips) {
    for (sr_wave wave = SR_WAVE_SINE; wave <= SR_WAVE_NOISE; wave++) {
        sr_cue_desc cue = {"loud", wave, 65535, 1, 500, 65535};
        size_t count = sr_sound_render(&cue, RATE, samples, RATE);
        assert_true(samples[0] == 0 && peak(count - 10, count) < 0.001f);
        assert_true(peak(0, count) > 0.1f && peak(0, count) <= 1);
    }
}

TEST(it_writes_no_more_than_fits) {
    sr_cue_desc cue = {"short", SR_WAVE_SAW, 440, 0, 100, 0};
    samples[10] = 7;
    assert_int_equal(sr_sound_render(&cue, RATE, samples, 10), RATE / 10);
    assert_true(samples[10] == 7);
    assert_int_equal(sr_sound_render(&(sr_cue_desc){.name = "silent", .ms = 100}, RATE, NULL, 0),
                     0);
}

TEST(latency_has_its_classes) {
    assert_string_equal(sr_latency_name(sr_sound_latency(19.9f)), "unnoticed");
    assert_string_equal(sr_latency_name(sr_sound_latency(22)), "borderline");
    assert_string_equal(sr_latency_name(sr_sound_latency(25)), "noticed");
    assert_string_equal(sr_latency_name(sr_sound_latency(40)), "noticed");
    assert_string_equal(sr_latency_name(sr_sound_latency(40.1f)), "too slow");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_tone_has_its_pitch),  cmocka_unit_test(a_tone_glides),
        cmocka_unit_test(no_sound_clicks_or_clips), cmocka_unit_test(it_writes_no_more_than_fits),
        cmocka_unit_test(latency_has_its_classes),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
