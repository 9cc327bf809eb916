/* To and from doubles and decimal text. Integers do all the work, so the FPU's mode has no say. */
#include "wide.h"

enum {
    MANTISSA_BITS = 52,
    EXPONENT_MASK = 0x7ff,
    /* The exponent field of a double whose last place is worth one of ours. */
    UNIT_EXPONENT = 1023 + MANTISSA_BITS - 32,
    /* 10^11 > 2^33: more zeros than this after the point leave less than half a last place. */
    MAX_LEADING_ZEROS = 11
};

#define HIDDEN_BIT (UINT64_C(1) << MANTISSA_BITS)
#define SIGN_BIT (UINT64_C(1) << 63)

/* x / 2^count to nearest, ties to even, for x <= 2^63 and a count in [1, 63]. */
static uint64_t shift_to_nearest(uint64_t x, int count) {
    return (x + (UINT64_C(1) << (count - 1)) - 1 + (x >> count & 1)) >> count;
}

sr_fx sr_fx_from_double(double x) {
    uint64_t bits = bits_of(x);
    int exponent = (int)(bits >> MANTISSA_BITS & EXPONENT_MASK);
    uint64_t mantissa = bits % HIDDEN_BIT + HIDDEN_BIT;
    if (exponent == EXPONENT_MASK && mantissa != HIDDEN_BIT) {
        SR_DEV_NOTE(SR_DEV_DOMAIN, NULL, (int64_t)bits, 0, 0);
        return 0;
    }
    int shift = exponent - UNIT_EXPONENT;
    uint64_t magnitude = 0;
    if (shift >= 0) {
        magnitude = shift < 63 - MANTISSA_BITS ? mantissa << shift : UINT64_MAX;
    } else if (shift > -64) {
        magnitude = shift_to_nearest(mantissa, -shift);
    }
    return SATURATED(bits >= SIGN_BIT, magnitude, (int64_t)bits, 0, 0);
}

double sr_fx_to_double(sr_fx x) {
    if (x == 0) {
        return 0;
    }
    uint64_t magnitude = magnitude_of(x);
    int shift = 63 - leading_zeros(magnitude) - MANTISSA_BITS;
    uint64_t mantissa = shift > 0 ? shift_to_nearest(magnitude, shift) : magnitude << -shift;
    /* The hidden bit adds the missing 1 to the exponent, or 2 if rounding carried. */
    uint64_t bits = ((uint64_t)(UNIT_EXPONENT + shift - 1) << MANTISSA_BITS) + mantissa;
    bits |= (uint64_t)x & SIGN_BIT;
    double result;
    memcpy(&result, &bits, sizeof result);
    return result;
}

/* A number as written. */
typedef struct decimal {
    bool negative;
    const char *digits; /* with the point among them, if there is one */
    int64_t count;      /* of digits */
    int64_t written_point;
    int64_t point; /* how many digits are whole, once the exponent has moved the point */
} decimal;

static bool is_digit(char c) {
    return c >= '0' && c <= '9';
}

static const char *skip_digits(const char *text) {
    while (is_digit(*text)) {
        text++;
    }
    return text;
}

static const char *scan_sign(const char *text, bool *negative) {
    *negative = *text == '-';
    return *text == '-' || *text == '+' ? text + 1 : text;
}

/* All that is left of the text: nothing, or an exponent. */
static bool scan_exponent(const char *text, int64_t *exponent) {
    *exponent = 0;
    if (*text != 'e' && *text != 'E') {
        return *text == '\0';
    }
    bool negative;
    const char *digits = scan_sign(text + 1, &negative);
    for (text = digits; is_digit(*text); text++) {
        if (*exponent < INT64_MAX / 100) { /* beyond the length of any text */
            *exponent = *exponent * 10 + (*text - '0');
        }
    }
    *exponent = negative ? -*exponent : *exponent;
    return text != digits && *text == '\0';
}

static bool scan_decimal(const char *text, decimal *number) {
    number->digits = scan_sign(text, &number->negative);
    const char *end = skip_digits(number->digits);
    number->written_point = number->count = end - number->digits;
    if (*end == '.') {
        end = skip_digits(end + 1);
        number->count = end - number->digits - 1;
    }
    int64_t exponent;
    bool is_complete = scan_exponent(end, &exponent);
    number->point = number->written_point + exponent;
    return is_complete && number->count > 0;
}

/* Zeros stand before the first digit and after the last. */
static uint64_t digit_at(const decimal *number, int64_t index) {
    if (index < 0 || index >= number->count) {
        return 0;
    }
    return (uint64_t)(number->digits[index + (index >= number->written_point)] - '0');
}

/* The whole part, or 2^31 + 1 if it is more. */
static uint64_t whole_part(const decimal *number) {
    const uint64_t too_large = (UINT64_C(1) << 31) + 1;
    uint64_t whole = 0;
    for (int64_t i = 0; i < number->point && (i < number->count || whole != 0); i++) {
        whole = whole * 10 + digit_at(number, i);
        if (whole >= too_large) {
            return too_large;
        }
    }
    return whole;
}

/* From the last digit back, each step gives the exact floor of the fraction in half places. */
static uint64_t fraction_part(const decimal *number) {
    if (number->point < -MAX_LEADING_ZEROS) {
        return 0;
    }
    uint64_t halves = 0;
    bool inexact = false;
    for (int64_t i = number->count - 1; i >= number->point; i--) {
        halves += digit_at(number, i) << 33;
        inexact = inexact || halves % 10 != 0;
        halves /= 10;
    }
    return shift_to_nearest(halves * 2 + inexact, 2);
}

bool sr_fx_parse(const char *text, sr_fx *out) {
    decimal number;
    if (!text || !scan_decimal(text, &number)) {
        return false;
    }
    uint64_t magnitude = (whole_part(&number) << 32) + fraction_part(&number);
    if (magnitude > (uint64_t)INT64_MAX + number.negative) {
        return false;
    }
    *out = (sr_fx)(number.negative ? 0 - magnitude : magnitude);
    return true;
}

static char *write_whole(char *text, uint32_t whole) {
    uint32_t place = 1;
    while (whole / place >= 10) {
        place *= 10;
    }
    for (; place > 0; place /= 10) {
        *text++ = (char)('0' + whole / place % 10);
    }
    return text;
}

/* Stops at the first digit that comes within half a last place. That digit never carries: the one
 * before it would have been as near. */
static char *write_fraction(char *text, uint64_t rest) {
    for (uint64_t tolerance = 5;; tolerance *= 10) {
        rest *= 10;
        uint64_t nearest = shift_to_nearest(rest, 32);
        if (magnitude_of((int64_t)(rest - (nearest << 32))) < tolerance) {
            *text++ = (char)('0' + nearest);
            return text;
        }
        *text++ = (char)('0' + (rest >> 32));
        rest = (uint32_t)rest;
    }
}

size_t sr_fx_format(sr_fx x, char text[SR_FX_TEXT_SIZE]) {
    uint64_t magnitude = magnitude_of(x);
    char *end = text;
    if (x < 0) {
        *end++ = '-';
    }
    end = write_whole(end, (uint32_t)(magnitude >> 32));
    if ((uint32_t)magnitude != 0) {
        *end++ = '.';
        end = write_fraction(end, (uint32_t)magnitude);
    }
    *end = '\0';
    return (size_t)(end - text);
}
