#include "check/calls.h"

#include "common/words.h"

#include <string.h>

/* Lists of names, each between spaces. Those of the maths library also come with f or l. */
// clang-format off
static const char clocks[] = " time clock clock_gettime gettimeofday timespec_get ";
static const char other_clocks[] = " times getrusage ftime clock_getres ";
static const char dice[] = " rand random lrand48 mrand48 drand48 arc4random arc4random_uniform ";
static const char other_dice[] = " rand_r random_r getrandom getentropy arc4random_buf ";
static const char variables[] = " getenv secure_getenv getpid ";

/* Each C library is free to choose their last bits. */
static const char inexact_maths[] =
    " sin cos tan sincos asin acos atan atan2 sinh cosh tanh asinh acosh atanh exp exp2 exp10 expm1"
    " log log2 log10 log1p pow hypot cbrt erf erfc tgamma lgamma j0 j1 jn y0 y1 yn cabs carg cexp"
    " clog cpow csqrt csin ccos ";

/* IEEE 754 fixes every bit of these. */
static const char exact_maths[] =
    " sqrt fma fabs floor ceil trunc round roundeven lround llround rint lrint llrint nearbyint fmod"
    " remainder remquo fmin fmax fdim copysign frexp ldexp scalbn scalbln modf logb ilogb nextafter"
    " nexttoward nan finite creal cimag conj ";

static const char pure[] =
    " malloc calloc realloc reallocarray free aligned_alloc posix_memalign memalign alloca qsort"
    " qsort_r bsearch lfind lsearch abs labs llabs imaxabs div ldiv lldiv imaxdiv atoi atol atoll"
    " atof ffs ffsl ffsll bzero bcopy bcmp explicit_bzero index rindex stpcpy stpncpy basename"
    " dirname htonl htons ntohl ntohs sprintf snprintf vsprintf vsnprintf asprintf vasprintf sscanf"
    " vsscanf printf vprintf fprintf vfprintf dprintf puts fputs putc fputc putchar fwrite fflush"
    " perror fclose closedir close abort exit _Exit atexit setjmp _setjmp longjmp _longjmp srand"
    " srandom srand48 gmtime gmtime_r timegm difftime erand48 nrand48 jrand48 fesetround fegetround"
    " fesetenv fegetenv feclearexcept pthread_once pthread_getspecific pthread_setspecific"
    " pthread_key_create stdout stderr ";
static const char *const pure_prefixes[] = {
    "sr_", "llvm.", "mem", "str", "wcs", "wmem", "is", "to", "__", "_Z", "pthread_mutex", "mtx_"};

/* Those that such a prefix would let through. */
static const char impure[] =
    " isatty strcoll strxfrm strerror strftime strptime strfry wcscoll wcsxfrm memfd_create"
    " __isoc99_scanf __isoc99_fscanf __isoc23_scanf __isoc23_fscanf ";

typedef struct mangled_class {
    const char *part;
    call_class is;
} mangled_class;

static const mangled_class cxx_externals[] = {
    {"_clock3nowEv", {LEAK_CLOCK, "std::chrono's now", true}},
    {"13random_device9_M_getval", {LEAK_RAND, "std::random_device", false}},
    {"St10filesystem", {LEAK_ENVIRONMENT, "std::filesystem", false}},
    {"fstreamIcSt11char_traitsIcEEC", {LEAK_ENVIRONMENT, "std::fstream", false}},
    {"fstreamIcSt11char_traitsIcEE4open", {LEAK_ENVIRONMENT, "std::fstream", false}},
    {"St6thread15_M_start_thread", {LEAK_ENVIRONMENT, "std::thread", false}},
    {"St6thread20hardware_concurrency", {LEAK_ENVIRONMENT, "hardware_concurrency", false}},
    {"St6localeC1EPKc", {LEAK_ENVIRONMENT, "std::locale", false}},
};

static const mangled_class cxx_templates[] = {
    {"_ZSt7shuffleI", {LEAK_CXX_LIBRARY, "std::shuffle", false}},
    {"6ranges12__shuffle_fn", {LEAK_CXX_LIBRARY, "std::ranges::shuffle", false}},
    {"_ZSt14random_shuffleI", {LEAK_CXX_LIBRARY, "std::random_shuffle", false}},
    {"_ZSt6sampleI", {LEAK_CXX_LIBRARY, "std::sample", false}},
    {"_ZSt18generate_canonicalI", {LEAK_CXX_LIBRARY, "std::generate_canonical", false}},
    {"_ZNSt21default_random_engineC", {LEAK_CXX_LIBRARY, "std::default_random_engine", false}},
    {"_ZNKSt4hashINSt7__cxx11", {LEAK_CXX_LIBRARY, "std::hash", false}},
    {"_ZNKSt4hashISt17basic_string_view", {LEAK_CXX_LIBRARY, "std::hash", false}},
    {"_ZNKSt4hashIfE", {LEAK_CXX_LIBRARY, "std::hash", false}},
    {"_ZNKSt4hashIdE", {LEAK_CXX_LIBRARY, "std::hash", false}},
    {"_ZNKSt9type_info9hash_code", {LEAK_CXX_LIBRARY, "type_info::hash_code", false}},
};
// clang-format on

#define COUNT(array) (sizeof(array) / sizeof(array)[0])

static bool lists(const char *list, const char *name, size_t length) {
    for (const char *at = list + 1; *at; at += strcspn(at, " ") + 1) {
        if (strncmp(at, name, length) == 0 && at[length] == ' ') {
            return true;
        }
    }
    return false;
}

static bool lists_in_any_type(const char *list, const char *name, size_t length) {
    return lists(list, name, length) ||
           (length > 1 && strchr("fl", name[length - 1]) && lists(list, name, length - 1));
}

static bool starts_with(const char *text, const char *start) {
    return strncmp(text, start, strlen(start)) == 0;
}

static bool find_mangled(const mangled_class *table, size_t count, const char *symbol,
                         call_class *found) {
    for (size_t i = 0; starts_with(symbol, "_Z") && i < count; i++) {
        if (strstr(symbol, table[i].part)) {
            *found = table[i].is;
            return true;
        }
    }
    return false;
}

static bool is_pure(const char *symbol, size_t length) {
    bool found = lists(pure, symbol, length) || lists_in_any_type(exact_maths, symbol, length);
    for (size_t i = 0; !found && i < COUNT(pure_prefixes); i++) {
        found = starts_with(symbol, pure_prefixes[i]);
    }
    return found && !lists(impure, symbol, length);
}

bool calls_classify_external(const char *symbol, call_class *found) {
    size_t length = strlen(symbol);
    *found = (call_class){LEAK_ENVIRONMENT, symbol, lists(variables, symbol, length)};
    if (lists(clocks, symbol, length) || lists(other_clocks, symbol, length)) {
        *found = (call_class){LEAK_CLOCK, symbol, lists(clocks, symbol, length)};
    } else if (lists(dice, symbol, length) || lists(other_dice, symbol, length)) {
        *found = (call_class){LEAK_RAND, symbol, lists(dice, symbol, length)};
    } else if (lists_in_any_type(inexact_maths, symbol, length)) {
        found->kind = LEAK_LIBM;
    } else if (is_pure(symbol, length)) {
        return find_mangled(cxx_externals, COUNT(cxx_externals), symbol, found);
    }
    return true;
}

bool calls_classify_template(const char *symbol, call_class *found) {
    bool is_standard = starts_with(symbol, "_ZNSt") || starts_with(symbol, "_ZNKSt");
    const char *name = is_standard ? strstr(symbol, "St") + 2 : "";
    name += strspn(name, "0123456789");
    const char *after = name + strspn(name, "abcdefghijklmnopqrstuvwxyz_");
    if (starts_with(name, "unordered_") && word_ends_with(symbol, "beginEv")) {
        *found = (call_class){LEAK_CXX_LIBRARY, "an unordered container's begin", true};
        return true;
    }
    const char *family = strstr(name, "_distribution");
    if (family && family < after && strstr(family, "clI")) {
        *found = (call_class){LEAK_CXX_LIBRARY, "a distribution of <random>", false};
        return true;
    }
    return find_mangled(cxx_templates, COUNT(cxx_templates), symbol, found);
}
