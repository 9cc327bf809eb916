#include <samerun/fpu.h>

/* Each CPU gives read_mode, which keeps only the bits that change results; write_mode, which leaves
 * the others alone; and faults_of. In a mode, zeros are the default. */

#if (defined(__x86_64__) || defined(__i386__)) && defined(__GNUC__)
#define HAS_X87 1
#endif
#if defined(__SSE__) || defined(_M_X64) || (defined(_M_IX86_FP) && _M_IX86_FP > 0)
#define HAS_SSE 1
#include <xmmintrin.h>
#endif

#if defined(__wasm__)

/* WebAssembly has one mode. */
static sr_fpu_guard read_mode(void) {
    return (sr_fpu_guard){{0, 0}};
}

static void write_mode(sr_fpu_guard mode) {
    (void)mode;
}

static uint32_t faults_of(sr_fpu_guard mode) {
    (void)mode;
    return 0;
}

#elif defined(HAS_X87) || defined(HAS_SSE)

enum {
    SSE = 0,
    X87 = 1
};
#define SSE_DENORMALS_ARE_ZERO 0x0040u
#define SSE_ROUNDING 0x6000u
#define SSE_FLUSH_TO_ZERO 0x8000u
#define SSE_MODE (SSE_DENORMALS_ARE_ZERO | SSE_ROUNDING | SSE_FLUSH_TO_ZERO)
#define X87_ROUNDING 0x0C00u
#ifdef _WIN64
/* The default differs between Windows' C runtimes, and 64-bit code does its floats in SSE. */
#define X87_PRECISION 0u
#else
/* Both bits are set by default, so a mode holds them inverted. */
#define X87_PRECISION 0x0300u
#endif
#define X87_MODE (X87_ROUNDING | X87_PRECISION)

#ifdef HAS_X87
static uint32_t x87_control(void) {
    uint16_t word;
    __asm__ volatile("fnstcw %0" : "=m"(word));
    return word;
}
#endif

static sr_fpu_guard read_mode(void) {
    sr_fpu_guard mode = {{0, 0}};
#ifdef HAS_SSE
    mode.found[SSE] = _mm_getcsr() & SSE_MODE;
#endif
#ifdef HAS_X87
    mode.found[X87] = (x87_control() ^ X87_PRECISION) & X87_MODE;
#endif
    return mode;
}

static void write_mode(sr_fpu_guard mode) {
#ifdef HAS_SSE
    _mm_setcsr((_mm_getcsr() & ~SSE_MODE) | mode.found[SSE]);
#endif
#ifdef HAS_X87
    uint16_t word = (uint16_t)((x87_control() & ~X87_MODE) | (mode.found[X87] ^ X87_PRECISION));
    __asm__ volatile("fldcw %0" : : "m"(word) : "memory");
#endif
}

static uint32_t faults_of(sr_fpu_guard mode) {
    uint32_t sse = mode.found[SSE];
    uint32_t x87 = mode.found[X87];
    return ((sse & SSE_ROUNDING) || (x87 & X87_ROUNDING) ? SR_FPU_ROUNDING : 0u) |
           ((x87 & X87_PRECISION) ? SR_FPU_PRECISION : 0u) |
           ((sse & SSE_FLUSH_TO_ZERO) ? SR_FPU_FLUSH_TO_ZERO : 0u) |
           ((sse & SSE_DENORMALS_ARE_ZERO) ? SR_FPU_DENORMALS_ARE_ZERO : 0u);
}

#elif defined(__GNUC__) && (defined(__aarch64__) || (defined(__arm__) && defined(__ARM_FP)))

/* FPCR and FPSCR keep these in the same places. One bit flushes arguments and results alike. */
#define ARM_ROUNDING (3u << 22)
#define ARM_FLUSH (1u << 24)
#define ARM_MODE (ARM_ROUNDING | ARM_FLUSH)
#ifdef __aarch64__
#define READ_CONTROL "mrs %0, fpcr"
#define WRITE_CONTROL "msr fpcr, %0"
#else
#define READ_CONTROL "vmrs %0, fpscr"
#define WRITE_CONTROL "vmsr fpscr, %0"
#endif

static uintptr_t arm_control(void) {
    uintptr_t word;
    __asm__ volatile(READ_CONTROL : "=r"(word));
    return word;
}

static sr_fpu_guard read_mode(void) {
    return (sr_fpu_guard){{(uint32_t)(arm_control() & ARM_MODE), 0}};
}

static void write_mode(sr_fpu_guard mode) {
    uintptr_t word = (arm_control() & ~(uintptr_t)ARM_MODE) | mode.found[0];
    __asm__ volatile(WRITE_CONTROL : : "r"(word) : "memory");
}

static uint32_t faults_of(sr_fpu_guard mode) {
    return ((mode.found[0] & ARM_ROUNDING) ? SR_FPU_ROUNDING : 0u) |
           ((mode.found[0] & ARM_FLUSH) ? SR_FPU_FLUSH_TO_ZERO | SR_FPU_DENORMALS_ARE_ZERO : 0u);
}

#else

/* Standard C knows the rounding mode, which is all that RISC-V and s390x have. */
#include <fenv.h>

static sr_fpu_guard read_mode(void) {
    return (sr_fpu_guard){{(uint32_t)(fegetround() ^ FE_TONEAREST), 0}};
}

static void write_mode(sr_fpu_guard mode) {
    fesetround((int)mode.found[0] ^ FE_TONEAREST);
}

static uint32_t faults_of(sr_fpu_guard mode) {
    return mode.found[0] ? SR_FPU_ROUNDING : 0u;
}

#endif

static bool is_default(sr_fpu_guard mode) {
    return (mode.found[0] | mode.found[1]) == 0;
}

uint32_t sr_fpu_enter(sr_fpu_guard *guard) {
    *guard = read_mode();
    if (is_default(*guard)) {
        return 0;
    }
    write_mode((sr_fpu_guard){{0, 0}});
    return faults_of(*guard);
}

uint32_t sr_fpu_leave(const sr_fpu_guard *guard) {
    sr_fpu_guard left = read_mode();
    if (is_default(left) && is_default(*guard)) {
        return 0;
    }
    write_mode(*guard);
    return faults_of(left);
}
