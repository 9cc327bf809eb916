/* Conversions, and random streams as docs/random.md defines them. */
#include "reference.h"

#include <Random123/philox.h>
#include <regex.h>
#include <time.h>

#define EXPECT(name) static void expect_##name(const values *in, values *out)

/* One rounded step of a definition, by the reference of that name. */
static int64_t real(const char *name, int64_t a, int64_t b) {
    values in = {.count = 2, .n = {a, b}};
    values out = {0};
    expect(find_reference(name), &in, &out);
    return out.n[0];
}

/* ---- Selection and conversion ---- */

EXPECT(min) {
    put(out, in->n[in->n[1] < in->n[0]]);
}

EXPECT(max) {
    put(out, in->n[in->n[1] > in->n[0]]);
}

EXPECT(clamp) {
    bool is_low = in->n[0] < in->n[1] || in->n[2] < in->n[1];
    put(out, is_low ? in->n[1] : in->n[in->n[0] > in->n[2] ? 2 : 0]);
}

EXPECT(perp) {
    put(out, real("sr_fx_neg", in->n[1], 0));
    put(out, in->n[0]);
}

EXPECT(from_double) {
    MPFR_DECL_INIT(x, 64);
    mpfr_set_d(x, double_of(in->n[0]), NEAREST);
    put(out, round_to_fx(x));
}

EXPECT(to_double) {
    MPFR_DECL_INIT(x, 64);
    mpfr_set_sj_2exp(x, in->n[0], -32, NEAREST);
    put_double(out, mpfr_get_d(x, NEAREST));
}

static bool parse(const char *text, int64_t *raw) {
    static regex_t syntax;
    if (syntax.re_nsub == 0) {
        regcomp(&syntax, "^[-+]?([0-9]+\\.?[0-9]*|\\.[0-9]+)([eE][-+]?[0-9]+)?$", REG_EXTENDED);
    }
    if (regexec(&syntax, text, 0, NULL, 0) != 0) {
        return false;
    }
    MPFR_DECL_INIT(x, FULL_PRECISION);
    mpfr_strtofr(x, text, NULL, 10, NEAREST);
    mpfr_mul_2ui(x, x, 32, NEAREST);
    mpfr_roundeven(x, x);
    bool fits = mpfr_fits_intmax_p(x, NEAREST);
    *raw = fits ? mpfr_get_sj(x, NEAREST) : 0;
    return fits;
}

EXPECT(parse) {
    int64_t raw = 0;
    put(out, parse(in->text, &raw));
    put(out, raw);
}

EXPECT(format) {
    MPFR_DECL_INIT(x, 64);
    mpfr_set_sj_2exp(x, in->n[0], -32, NEAREST);
    out->has_text = true;
    int64_t raw = 0;
    int decimals = 0;
    do {
        mpfr_snprintf(out->text, sizeof out->text, "%.*Rf", decimals++, x);
    } while (!parse(out->text, &raw) || raw != in->n[0]);
}

/* ---- Streams ---- */

static uint64_t mix(uint64_t key, uint32_t purpose, uint64_t value) {
    philox4x32_ctr_t counter = {{(uint32_t)value, (uint32_t)(value >> 32), purpose, 0}};
    philox4x32_key_t halves = {{(uint32_t)key, (uint32_t)(key >> 32)}};
    philox4x32_ctr_t block = philox4x32_R(10, counter, halves);
    return block.v[0] | (uint64_t)block.v[1] << 32;
}

static uint64_t mix_text(uint64_t key, uint32_t purpose, const char *text) {
    size_t length = strlen(text);
    for (size_t start = 0; start <= length; start += 8) {
        uint64_t block = 0;
        for (size_t i = start; i < start + 8 && i < length; i++) {
            block += (uint64_t)(unsigned char)text[i] << 8 * (i - start);
        }
        key = mix(key, purpose, block);
    }
    return key;
}

EXPECT(stream) {
    put_bits(out, mix_text((uint64_t)in->n[0], 1, in->text));
}

EXPECT(keyed) {
    put_bits(out, mix((uint64_t)in->n[0], 2, (uint64_t)in->n[2]));
}

EXPECT(keyed_xy) {
    put_bits(out, mix(mix((uint64_t)in->n[0], 3, (uint64_t)in->n[2]), 4, (uint64_t)in->n[3]));
}

EXPECT(seed_from_text) {
    put_bits(out, mix_text(0, 5, in->text));
}

EXPECT(seed_from_date) {
    char date[MAX_TEXT];
    snprintf(date, sizeof date, "%04u-%02u-%02u", (uint32_t)in->n[0] % 10000,
             (uint32_t)in->n[1] % 100, (uint32_t)in->n[2] % 100);
    put_bits(out, mix_text(0, 5, date));
}

EXPECT(seed_from_time) {
    const time_t end_of_9999 = 253402300799;
    time_t time = in->n[0] < 0 ? 0 : in->n[0];
    time = time < end_of_9999 ? time : end_of_9999;
    struct tm parts;
    char date[MAX_TEXT];
    strftime(date, sizeof date, "%Y-%m-%d", gmtime_r(&time, &parts));
    put_bits(out, mix_text(0, 5, date));
}

/* ---- Draws ---- */

static uint64_t draw(const values *in, uint64_t later) {
    return mix((uint64_t)in->n[0], 0, (uint64_t)in->n[1] + later);
}

static void put_draws(const values *in, values *out, uint64_t made) {
    put_bits(out, (uint64_t)in->n[1] + made);
}

/* low + floor(fraction × count of outcomes), where the fraction's digits are the draws. */
static int64_t scaled(uint64_t first, uint64_t second, int64_t low, int64_t high) {
    MPFR_DECL_INIT(fraction, FULL_PRECISION);
    MPFR_DECL_INIT(count, FULL_PRECISION);
    mpfr_set_ui_2exp(fraction, second, -64, NEAREST);
    mpfr_add_ui(fraction, fraction, first, NEAREST);
    mpfr_div_2ui(fraction, fraction, 64, NEAREST);
    mpfr_set_si(count, high > low ? high : low, NEAREST);
    mpfr_sub_si(count, count, low, NEAREST);
    mpfr_add_ui(count, count, 1, NEAREST);
    mpfr_mul(fraction, fraction, count, NEAREST);
    mpfr_add_si(fraction, fraction, low, NEAREST);
    return mpfr_get_sj(fraction, MPFR_RNDD);
}

static int64_t unit(const values *in, uint64_t later) {
    return scaled(draw(in, later), 0, 0, SR_FX_ONE - 1);
}

EXPECT(next) {
    put_bits(out, draw(in, 0));
    put_draws(in, out, 1);
}

EXPECT(below) {
    put(out, scaled(draw(in, 0), 0, 0, in->n[2] - 1));
    put_draws(in, out, 1);
}

EXPECT(range) {
    put(out, scaled(draw(in, 0), 0, in->n[2], in->n[3]));
    put_draws(in, out, 1);
}

EXPECT(range64) {
    put(out, scaled(draw(in, 0), draw(in, 1), in->n[2], in->n[3]));
    put_draws(in, out, 2);
}

EXPECT(fx) {
    put(out, unit(in, 0));
    put_draws(in, out, 1);
}

EXPECT(fx_range) {
    bool is_empty = in->n[3] <= in->n[2];
    put(out, is_empty ? in->n[2] : scaled(draw(in, 0), draw(in, 1), in->n[2], in->n[3] - 1));
    put_draws(in, out, 2);
}

EXPECT(chance) {
    put(out, unit(in, 0) < in->n[2]);
    put_draws(in, out, 1);
}

static void put_point(const values *in, values *out, sr_fx distance) {
    sr_fx angle = real("sr_fx_mul", unit(in, 0), SR_FX_TAU);
    put(out, real("sr_fx_mul", real("sr_fx_cos", angle, 0), distance));
    put(out, real("sr_fx_mul", real("sr_fx_sin", angle, 0), distance));
}

EXPECT(unit_vec) {
    put_point(in, out, SR_FX_ONE);
    put_draws(in, out, 1);
}

EXPECT(in_circle) {
    put_point(in, out, real("sr_fx_mul", in->n[2], real("sr_fx_sqrt", unit(in, 1), 0)));
    put_draws(in, out, 2);
}

EXPECT(pick) {
    const int64_t *weight = in->n + 2;
    int64_t total = weight[0] + weight[1] + weight[2];
    int64_t ticket = scaled(draw(in, 0), draw(in, 1), 0, total - 1);
    put(out, total == 0 ? 0 : (ticket >= weight[0]) + (ticket >= weight[0] + weight[1]));
    put_draws(in, out, 2);
}

EXPECT(shuffle) {
    *out = (values){.count = SHUFFLED_ITEMS, .n = {0, 1, 2, 3, 4}};
    uint64_t made = 0;
    for (int last = SHUFFLED_ITEMS - 1; last > 0; last--) {
        int64_t *chosen = &out->n[scaled(draw(in, made++), 0, 0, last)];
        int64_t kept = *chosen;
        *chosen = out->n[last];
        out->n[last] = kept;
    }
    put_draws(in, out, made);
}

const reference other_references[] = {
    {"sr_fx_min", "mm", NULL, false, expect_min},
    {"sr_fx_max", "mm", NULL, false, expect_max},
    {"sr_fx_clamp", "mmm", NULL, false, expect_clamp},
    {"sr_vec_perp", "mm", NULL, false, expect_perp},
    {"sr_fx_from_double", "D", NULL, false, expect_from_double},
    {"sr_fx_to_double", "m", NULL, false, expect_to_double},
    {"sr_fx_parse", "N", NULL, false, expect_parse},
    {"sr_fx_format", "m", NULL, false, expect_format},
    {"sr_rng_stream", "KT", NULL, false, expect_stream},
    {"sr_rng_keyed", "KKK", NULL, false, expect_keyed},
    {"sr_rng_keyed_xy", "KKKK", NULL, false, expect_keyed_xy},
    {"sr_rng_seed_from_text", "T", NULL, false, expect_seed_from_text},
    {"sr_rng_seed_from_date", "UUU", NULL, false, expect_seed_from_date},
    {"sr_rng_seed_from_time", "u", NULL, false, expect_seed_from_time},
    {"sr_rng_next", "KK", NULL, false, expect_next},
    {"sr_rng_below", "KKU", NULL, false, expect_below},
    {"sr_rng_range", "KKII", NULL, false, expect_range},
    {"sr_rng_range64", "KKKK", NULL, false, expect_range64},
    {"sr_rng_fx", "KK", NULL, false, expect_fx},
    {"sr_rng_fx_range", "KKmm", NULL, false, expect_fx_range},
    {"sr_rng_chance", "KKu", NULL, false, expect_chance},
    {"sr_rng_unit_vec", "KK", NULL, false, expect_unit_vec},
    {"sr_rng_in_circle", "KKp", NULL, false, expect_in_circle},
    {"sr_rng_pick", "KKUUU", NULL, false, expect_pick},
    {"sr_rng_shuffle", "KK", NULL, false, expect_shuffle},
    {NULL, NULL, NULL, false, NULL}};
