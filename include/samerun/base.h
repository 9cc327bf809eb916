/* What every header shares: version, linkage and the development switch. */
#ifndef SAMERUN_BASE_H
#define SAMERUN_BASE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#define SR_VERSION "2.0.0"

/* 1 in development builds, which add pilots, cheats and call-site tracing and link
 * libsamerun-dev. It changes no layout and no result. */
#ifndef SR_DEV
#define SR_DEV 0
#endif

/* Marks a public function. Only the shared library is compiled with SR_SHARED, so a game that
 * links the static one exports none of it. */
#if defined(SR_SHARED) && defined(_WIN32)
#define SR_API __declspec(dllexport)
#elif defined(SR_SHARED)
#define SR_API __attribute__((visibility("default")))
#else
#define SR_API
#endif

#ifdef __cplusplus
#define SR_BEGIN_DECLS extern "C" {
#define SR_END_DECLS }
#else
#define SR_BEGIN_DECLS
#define SR_END_DECLS
#endif

#if defined(__GNUC__) || defined(__clang__)
#define SR_MAYBE_UNUSED __attribute__((unused))
#else
#define SR_MAYBE_UNUSED
#endif

/* Has the compiler check a printf format, which is the parameter at `index`, counted from 1. */
#if defined(__GNUC__) && !defined(_WIN32)
#define SR_PRINTF(index) __attribute__((format(printf, index, (index) + 1)))
#else
#define SR_PRINTF(index)
#endif

/* Bytes that belong to someone else. Whatever hands them out says how long they last. */
typedef struct sr_bytes {
    const uint8_t *data;
    size_t size;
} sr_bytes;

#endif
