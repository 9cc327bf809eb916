/* Schemas: what a state is made of. A schema drives digest, snapshot, diff and trace.
 *
 *     SR_STRUCT(wall, (sr_fx, x), (sr_fx, gap));
 *     SR_STRUCT(flap,
 *               (sr_fx, y),                   a value
 *               (sr_rng, gaps),               a struct, by name
 *               (wall, walls, 4),             an array, always whole
 *               (u32, coin_count),
 *               (sr_vec, coins, 64, coin_count));   an array of which coin_count are live
 *
 * A count is an integer member declared before its arrays, and several arrays may share it. Only
 * live elements are hashed and copied, so keep the others zero: a restore does.
 *
 * Types: i8, u8, i16, u16, i32, u32, i64, u64, f32 and f64, or their C names (int32_t, float); int,
 * unsigned, bool, sr_fx; and any struct that has a schema. There is no long, size_t, plain char or
 * pointer, since those differ between CPUs. A struct has up to 64 members; nest it for more. */
#ifndef SAMERUN_SCHEMA_H
#define SAMERUN_SCHEMA_H

#include <samerun/detail/each.h>
#include <samerun/rng.h>
#include <samerun/value.h>
#include <samerun/vec.h>

#define SR_MAX_STATE_BYTES (256u << 20)

typedef struct sr_schema sr_schema;

/* One member of a struct. Tables of these may be written by hand. */
typedef struct sr_field {
    const char *name;
    const sr_schema *schema; /* of one element */
    uint32_t offset;
    uint32_t capacity; /* 0 unless it is an array */
    const char *count; /* the earlier field that says how many elements are live; NULL: all */
} sr_field;

struct sr_schema {
    const char *name;
    sr_type type;
    uint32_t size; /* sizeof, with padding */
    uint32_t field_count;
    const sr_field *fields;
};

/* Declares the struct `name`, its typedef and its schema. */
#define SR_STRUCT(name, ...)                                                                       \
    typedef struct name {                                                                          \
        SR_EACH_(SR_MEMBER_, name, __VA_ARGS__)                                                    \
    } name;                                                                                        \
    SR_SCHEMA(name, __VA_ARGS__)

/* Declares the schema of a type that exists already. A member of another size does not compile. */
#define SR_SCHEMA(name, ...)                                                                       \
    typedef name sr_ctype_##name;                                                                  \
    SR_MAYBE_UNUSED static const sr_field sr_fields_##name[] = {                                   \
        SR_EACH_(SR_FIELD_, name, __VA_ARGS__)};                                                   \
    SR_MAYBE_UNUSED static const sr_schema sr_schema_##name = {                                    \
        #name, SR_TYPE_STRUCT, sizeof(name), SR_COUNT_(__VA_ARGS__), sr_fields_##name}

/* The schema of a type, as a `const sr_schema *` that static initialisers can use. */
#define SR_SCHEMA_OF(name) (&sr_schema_##name)

/* The rest is how those three work. */

#define SR_MEMBER_(s, member) SR_MEMBER_OF_(SR_OPEN_ member)
#define SR_MEMBER_OF_(...) SR_X_(SR_JOIN_(SR_MEMBER_, SR_COUNT_(__VA_ARGS__))(__VA_ARGS__))
#define SR_MEMBER_2(type, name) sr_ctype_##type name;
#define SR_MEMBER_3(type, name, capacity) sr_ctype_##type name[capacity];
#define SR_MEMBER_4(type, name, capacity, count) sr_ctype_##type name[capacity];

#define SR_FIELD_(s, member) SR_FIELD_OF_(s, SR_OPEN_ member)
#define SR_FIELD_OF_(s, ...) SR_X_(SR_JOIN_(SR_FIELD_, SR_COUNT_(__VA_ARGS__))(s, __VA_ARGS__))
#define SR_FIELD_2(s, type, name) {#name, &sr_schema_##type, SR_OFFSET_(s, type, name, 1), 0, NULL},
#define SR_FIELD_3(s, type, name, capacity)                                                        \
    {#name, &sr_schema_##type, SR_OFFSET_(s, type, name, capacity), capacity, NULL},
#define SR_FIELD_4(s, type, name, capacity, count)                                                 \
    {#name, &sr_schema_##type, SR_OFFSET_(s, type, name, capacity), capacity, #count},

/* The array's size is negative where the member is not as large as the schema says. */
#define SR_OFFSET_(s, type, name, n)                                                               \
    (offsetof(s, name) *                                                                           \
     sizeof(char[sizeof(((s *)0)->name) == (n) * sizeof(sr_ctype_##type) ? 1 : -1]))

#define SR_SCALAR_(name, ctype, type)                                                              \
    typedef ctype sr_ctype_##name;                                                                 \
    SR_MAYBE_UNUSED static const sr_schema sr_schema_##name = {#name, type, sizeof(ctype), 0, NULL}
#define SR_SCALAR_NAMES_(name, ctype, type)                                                        \
    SR_SCALAR_(name, ctype, type);                                                                 \
    SR_SCALAR_(ctype, ctype, type)

SR_SCALAR_NAMES_(i8, int8_t, SR_TYPE_I8);
SR_SCALAR_NAMES_(u8, uint8_t, SR_TYPE_U8);
SR_SCALAR_NAMES_(i16, int16_t, SR_TYPE_I16);
SR_SCALAR_NAMES_(u16, uint16_t, SR_TYPE_U16);
SR_SCALAR_NAMES_(i32, int32_t, SR_TYPE_I32);
SR_SCALAR_NAMES_(u32, uint32_t, SR_TYPE_U32);
SR_SCALAR_NAMES_(i64, int64_t, SR_TYPE_I64);
SR_SCALAR_NAMES_(u64, uint64_t, SR_TYPE_U64);
SR_SCALAR_NAMES_(f32, float, SR_TYPE_F32);
SR_SCALAR_NAMES_(f64, double, SR_TYPE_F64);
SR_SCALAR_(int, int, SR_TYPE_I32);
SR_SCALAR_(unsigned, unsigned, SR_TYPE_U32);
SR_SCALAR_(sr_fx, sr_fx, SR_TYPE_FX);
/* Before C23, `bool` is a macro that has become `_Bool` by the time it is pasted. */
SR_SCALAR_(bool, bool, SR_TYPE_BOOL);
SR_SCALAR_(_Bool, bool, SR_TYPE_BOOL); /* NOLINT(bugprone-reserved-identifier): only pasted */

SR_SCHEMA(sr_vec, (sr_fx, x), (sr_fx, y));
SR_SCHEMA(sr_rng, (u64, key), (u64, draws));

#endif
