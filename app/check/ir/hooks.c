#include "check/ir/hooks.h"

#include "check/calls.h"
#include "check/probe/protocol.h"

#include <stdarg.h>
#include <stdlib.h>
#include <string.h>

#define MAX_HOOKED_CASES 64

/* A library's multiply-adds are its inner loops, so they call the probe only when it asks. */
#define FLOAT_HOOKS(T)                                                                             \
    "declare " T " @sr_probe_operate_" T "(i32, " T ", " T ") nomerge nounwind\n"                  \
    "declare " T " @sr_probe_multiply_add_" T "(i32, " T ", " T ", " T ") nomerge nounwind\n"      \
    "define internal " T " @sr.library." T "(" T " %a, " T " %b, " T " %c) alwaysinline {\n"       \
    "  %asked = load i8, i8* @sr_probe_fuses_libraries\n"                                          \
    "  %is_asked = trunc i8 %asked to i1\n"                                                        \
    "  br i1 %is_asked, label %ask, label %plain\n"                                                \
    "ask:\n"                                                                                       \
    "  %answer = call " T " @sr_probe_multiply_add_" T "(i32 0, " T " %a, " T " %b, " T " %c)\n"   \
    "  ret " T " %answer\n"                                                                        \
    "plain:\n"                                                                                     \
    "  %product = fmul " T " %a, %b\n"                                                             \
    "  %sum = fadd " T " %product, %c\n"                                                           \
    "  ret " T " %sum\n"                                                                           \
    "}\n"

const char ir_hook_declarations[] =
    "@sr_probe_work = external global i64\n"
    "@sr_probe_fuses_libraries = external global i8\n"
    "declare void @sr_probe_ran(i32*) nomerge nounwind\n"
    "declare void @sr_probe_calls(i8*, i32, i32) nomerge nounwind\n"
    "declare void @sr_probe_compares(i32, i64, i64, i32) nomerge nounwind\n"
    "declare void @sr_probe_compares_floats(i32, double, double, i32) nomerge nounwind\n"
    "declare void @sr_probe_uses_addresses(i64, i64) nomerge nounwind\n"
    "declare void @sr_probe_declares(i64, i64) nomerge nounwind\n"
    "declare i32 @sr_probe_reverses() nomerge nounwind\n"
    "declare void @sr_probe_accesses(i32, i32, i64, i64) nomerge nounwind\n"
    "declare void @sr_probe_yields(i32, i64, i32) nomerge nounwind\n" FLOAT_HOOKS("float")
        FLOAT_HOOKS("double");

/* A value that has been written, or a constant, as the text of an operand. */
typedef struct word {
    char text[32];
} word;

static void end_instruction(const ir_writer *out) {
    if (out->location >= 0) {
        fprintf(out->code, ", !dbg !%d", out->location);
    }
    fputc('\n', out->code);
}

void ir_write(ir_writer *out, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    fputs("  ", out->code);
    vfprintf(out->code, format, arguments);
    va_end(arguments);
    end_instruction(out);
}

SR_PRINTF(2) static word compute(ir_writer *out, const char *format, ...) {
    word name;
    snprintf(name.text, sizeof name.text, "%%sr.%u", out->next_name++);
    va_list arguments;
    va_start(arguments, format);
    fprintf(out->code, "  %s = ", name.text);
    vfprintf(out->code, format, arguments);
    va_end(arguments);
    end_instruction(out);
    return name;
}

static bool is_own(const ir_writer *out) {
    return out->function->file->owner == OWNER_AUTHOR;
}

static bool is_float(span type) {
    return span_is_in(type, " float double ");
}

static bool is_integer(span type) {
    return ir_integer_bits(type) > 0 && ir_integer_bits(type) <= 64;
}

/* What follows the type in an operand that has no attributes. */
static span untyped(span operand) {
    int length = ir_type_of(operand).length + 1;
    return (span){operand.start + length, operand.length - length};
}

static word as_i64(ir_writer *out, span type, span value) {
    int bits = ir_integer_bits(type);
    const char *cast = ir_is_pointer(type) ? "ptrtoint"
                       : bits == 64        ? "bitcast"
                       : bits == 1         ? "zext"
                                           : "sext";
    return compute(out, "%s %.*s %.*s to i64", cast, SPAN(type), SPAN(value));
}

static word as_double(ir_writer *out, span type, span value) {
    return compute(out, "%s %.*s %.*s to double", span_is(type, "float") ? "fpext" : "bitcast",
                   SPAN(type), SPAN(value));
}

static word size_of(ir_writer *out, span type) {
    type = ir_is_pointer(type) ? span_of("i8*") : type;
    word end = compute(out, "getelementptr %.*s, %.*s* null, i32 1", SPAN(type), SPAN(type));
    return compute(out, "ptrtoint %.*s* %s to i64", SPAN(type), end.text);
}

/* An argument of a call, such as "i8* align 4 %to", as a number. */
static word argument_as_i64(ir_writer *out, span argument) {
    span value = untyped(argument);
    for (span first; first = ir_type_of(value),
                     first.length < value.length && (span_is_in(first, " noundef nonnull align ") ||
                                                     strchr("123456789", *first.start));) {
        value = untyped(value);
    }
    return as_i64(out, ir_type_of(argument), value);
}

static bool is_copy(const ir_instruction *call) {
    return span_starts(call->callee, "llvm.memcpy") || span_starts(call->callee, "llvm.memmove") ||
           (span_is_in(call->callee, " memcpy memmove ") && call->operands[2].length > 0);
}

static bool is_fill(const ir_instruction *call) {
    return span_starts(call->callee, "llvm.memset") ||
           (span_is(call->callee, "memset") && call->operands[2].length > 0);
}

/* Where a store, a copy or a fill writes. Returns false for any other instruction. */
static bool find_target(ir_writer *out, const ir_instruction *made, word *address, word *size) {
    if (span_is(made->opcode, "store") && !span_starts(made->operands[0], "atomic")) {
        *address = compute(out, "ptrtoint %.*s to i64", SPAN(made->operands[1]));
        *size = size_of(out, ir_type_of(made->operands[0]));
        return true;
    }
    if (is_copy(made) || is_fill(made)) {
        *address = argument_as_i64(out, made->operands[0]);
        *size = argument_as_i64(out, made->operands[2]);
        return true;
    }
    return false;
}

/* ---- Floats ---- */

static int operation_of(const ir_instruction *made) {
    static const char *const opcodes[] = {
        [SR_PROBE_ADD] = " fadd ",
        [SR_PROBE_SUBTRACT] = " fsub ",
        [SR_PROBE_MULTIPLY] = " fmul ",
        [SR_PROBE_DIVIDE] = " fdiv ",
        [SR_PROBE_ROOT] = " sqrt sqrtf llvm.sqrt.f32 llvm.sqrt.f64 ",
        [SR_PROBE_MODULO] = " frem fmod fmodf ",
        [SR_PROBE_MINIMUM] = " fmin fminf llvm.minnum.f32 llvm.minnum.f64 ",
        [SR_PROBE_MAXIMUM] = " fmax fmaxf llvm.maxnum.f32 llvm.maxnum.f64 "};
    for (int i = 0; i < (int)(sizeof opcodes / sizeof opcodes[0]); i++) {
        if (span_is_in(made->callee.length ? made->callee : made->opcode, opcodes[i])) {
            return i;
        }
    }
    return -1;
}

static bool is_external(const ir_writer *out, span callee) {
    char *name = word_format("%.*s", SPAN(callee));
    bool found = ir_module_declares(out->module, name);
    free(name);
    return found;
}

static bool replace_float_operation(ir_writer *out, const ir_instruction *made) {
    span type = ir_type_of(made->operands[0]);
    if (!is_float(type) || made->result.length == 0) {
        return false;
    }
    span a = ir_value_of(made->operands[0]);
    span b = made->operands[1].length ? ir_value_of(made->operands[1]) : a;
    if (span_starts(made->callee, "llvm.fmuladd.")) {
        out->has_floats = true;
        out->has_library_fusing |= out->function->file->owner == OWNER_LIBRARY;
        bool is_library = out->function->file->owner == OWNER_LIBRARY;
        ir_write(out, "%.*s = call %.*s @%s%.*s(%s%.*s, %.*s, %.*s)", SPAN(made->result),
                 SPAN(type), is_library ? "sr.library." : "sr_probe_multiply_add_", SPAN(type),
                 is_library ? "" : "i32 1, ", SPAN(made->operands[0]), SPAN(made->operands[1]),
                 SPAN(made->operands[2]));
        return true;
    }
    int operation = operation_of(made);
    out->has_floats |= operation >= 0;
    if (operation < (is_own(out) ? SR_PROBE_ADD : SR_PROBE_DIVIDE) ||
        (made->callee.length > 0 && !is_external(out, made->callee))) {
        return false;
    }
    ir_write(out, "%.*s = call %.*s @sr_probe_operate_%.*s(i32 %d, %.*s %.*s, %.*s %.*s)",
             SPAN(made->result), SPAN(type), SPAN(type), operation, SPAN(type), SPAN(a), SPAN(type),
             SPAN(b));
    return true;
}

/* ---- Watching ---- */

static void watch_call(ir_writer *out, const ir_instruction *call) {
    char *symbol = word_format("%.*s", SPAN(call->callee));
    file_owner owner = out->function->file->owner;
    bool is_declared = ir_module_declares(out->module, symbol);
    call_class is;
    if (!strchr(symbol, '"') &&
        (is_declared ? calls_classify_external(symbol, &is)
                     : owner != OWNER_SYSTEM && calls_classify_template(symbol, &is))) {
        unsigned name = out->next_name++;
        size_t size = strlen(symbol) + strlen(is.shown) + 3;
        fprintf(out->globals, "@sr.%u = private global [%zu x i8] c\"\\00%s\\00%s\\00\"\n", name,
                size, symbol, is.shown);
        int flags = (is_declared ? SR_PROBE_CALL_IS_EXTERNAL : 0) |
                    (is.is_varied ? SR_PROBE_CALL_IS_VARIED : 0) |
                    (owner == OWNER_LIBRARY ? SR_PROBE_CALL_IS_LIBRARYS : 0);
        ir_write(
            out,
            "call void @sr_probe_calls(i8* bitcast ([%zu x i8]* @sr.%u to i8*), i32 %d, i32 %d)",
            size, name, (int)is.kind, flags);
    }
    free(symbol);
}

static void report_comparison(ir_writer *out, span type, span a, span b, span outcome) {
    word is_true = compute(out, "zext i1 %.*s to i32", SPAN(outcome));
    if (is_float(type)) {
        word values[] = {as_double(out, type, a), as_double(out, type, b)};
        ir_write(out, "call void @sr_probe_compares_floats(i32 %u, double %s, double %s, i32 %s)",
                 out->next_id++, values[0].text, values[1].text, is_true.text);
    } else {
        word values[] = {as_i64(out, type, a), as_i64(out, type, b)};
        ir_write(out, "call void @sr_probe_compares(i32 %u, i64 %s, i64 %s, i32 %s)",
                 out->next_id++, values[0].text, values[1].text, is_true.text);
    }
}

/* "switch i32 %x, label %other [ i32 1, label %one  i32 2, label %two ]" compares with each. */
static void watch_switch(ir_writer *out, const ir_instruction *made) {
    span type = ir_type_of(made->operands[0]);
    span value = untyped(made->operands[0]);
    const char *end = made->body.start + made->body.length;
    const char *comma = strchr(made->body.start, '[');
    for (int i = 0; is_integer(type) && comma && i < MAX_HOOKED_CASES; i++) {
        comma = strstr(comma + 1, ", label");
        if (comma && comma < end) {
            span label = ir_value_of((span){made->body.start, (int)(comma - made->body.start)});
            word matches =
                compute(out, "icmp eq %.*s %.*s, %.*s", SPAN(type), SPAN(value), SPAN(label));
            report_comparison(out, type, value, label, span_of(matches.text));
        }
    }
}

static void watch_decision(ir_writer *out, const ir_instruction *made) {
    span type = ir_type_of(made->operands[0]);
    bool is_comparison = span_is_in(made->opcode, " icmp fcmp ");
    if (is_comparison && (is_float(type) || is_integer(type))) {
        report_comparison(out, type, untyped(made->operands[0]), made->operands[1], made->result);
    } else if ((is_comparison && ir_is_pointer(type)) ||
               (span_is(made->opcode, "trunc") && span_is(ir_value_of(made->body), "i1"))) {
        report_comparison(out, span_of("i1"), made->result, span_of("true"), made->result);
    }
}

/* The difference of two pointers is a subtraction of two casts that clang names "sub.ptr". */
static void watch_addresses(ir_writer *out, const ir_instruction *made) {
    span type = ir_type_of(made->operands[0]);
    bool is_order = span_is(made->opcode, "icmp") && ir_is_pointer(type) &&
                    !span_starts(made->body, "icmp eq") && !span_starts(made->body, "icmp ne");
    if (is_order || (is_own(out) && span_starts(made->result, "%sub.ptr.sub"))) {
        word a = as_i64(out, type, untyped(made->operands[0]));
        word b = as_i64(out, type, made->operands[1]);
        ir_write(out, "call void @sr_probe_uses_addresses(i64 %s, i64 %s)", a.text, b.text);
    } else if (span_is(made->opcode, "ptrtoint") && !span_starts(made->result, "%sub.ptr") &&
               is_integer(ir_value_of(made->body))) {
        word address = as_i64(out, ir_value_of(made->body), made->result);
        ir_write(out, "call void @sr_probe_uses_addresses(i64 %s, i64 0)", address.text);
    }
}

/* ---- Tracing ---- */

/* The same for a line in every build: its number, under a hash of its file's name. */
static uint32_t site_of(const ir_writer *out) {
    uint32_t hash = 0;
    for (const char *c = out->function->file->path; *c; c++) {
        hash = hash * 31 + (unsigned char)*c;
    }
    int line = ir_node_number(out->module, out->location, "line");
    return (hash << SR_PROBE_LINE_BITS | (uint32_t)(line > 0 ? line : 0)) & INT32_MAX;
}

static void trace_access(ir_writer *out, int access, word address, word size) {
    ir_write(out, "call void @sr_probe_accesses(i32 %u, i32 %d, i64 %s, i64 %s)", site_of(out),
             access, address.text, size.text);
}

static void trace_result(ir_writer *out, const ir_instruction *made) {
    span type = span_of("i1");
    if (made->callee.length > 0) {
        type =
            ir_value_of((span){made->body.start, (int)(made->callee.start - 2 - made->body.start)});
    } else if (span_is(made->opcode, "call") || span_starts(made->operands[0], "<")) {
        type = (span){0};
    }
    word value = {"0"};
    if (is_float(type)) {
        value = compute(out, "bitcast double %s to i64", as_double(out, type, made->result).text);
    } else if (is_integer(type)) {
        value = as_i64(out, type, made->result);
    }
    ir_write(out, "call void @sr_probe_yields(i32 %u, i64 %s, i32 %d)", site_of(out), value.text,
             ir_integer_bits(type) == 32 ? 4 : 8);
}

static void trace(ir_writer *out, const ir_instruction *made) {
    int of_pointer = ir_is_pointer(ir_type_of(made->operands[0])) ? SR_PROBE_OF_POINTER : 0;
    int is_inline = is_own(out) ? 0 : SR_PROBE_INLINE;
    word address;
    word size;
    if (span_is(made->opcode, "load") && !span_starts(made->operands[0], "atomic") &&
        !ir_function_has_local(out->function, made->operands[1])) {
        address = compute(out, "ptrtoint %.*s to i64", SPAN(made->operands[1]));
        trace_access(out, SR_PROBE_READS | of_pointer | is_inline, address,
                     size_of(out, made->operands[0]));
    } else if (find_target(out, made, &address, &size)) {
        if (is_copy(made) && !is_inline) {
            trace_access(out, SR_PROBE_READS, argument_as_i64(out, made->operands[1]), size);
        }
        trace_access(out, (made->callee.length ? 0 : of_pointer) | is_inline, address, size);
    } else if (!is_inline && span_is_in(made->opcode, " call icmp fcmp ") &&
               !span_starts(made->callee, "llvm.lifetime") &&
               !span_starts(made->callee, "llvm.stack")) {
        trace_result(out, made);
    }
}

void ir_write_hooked(ir_writer *out, const ir_instruction *made) {
    bool watches = out->job->watches;
    word address;
    word size;
    out->location = made->location;
    if (span_is(made->opcode, "label")) {
        fprintf(out->code, "%.*s:\n", made->result.length - 1, made->result.start + 1);
        return;
    }
    if (made->is_auto_init && is_own(out) && watches && find_target(out, made, &address, &size)) {
        ir_write(out, "call void @sr_probe_declares(i64 %s, i64 %s)", address.text, size.text);
        return;
    }
    if (watches && made->callee.length > 0) {
        watch_call(out, made);
    }
    if (watches && is_own(out) && span_is(made->opcode, "switch")) {
        watch_switch(out, made);
    }
    if (!watches || !replace_float_operation(out, made)) {
        fprintf(out->code, "%s\n", made->text);
    }
    if (watches) {
        watch_addresses(out, made);
    }
    if (watches && is_own(out)) {
        watch_decision(out, made);
    }
    if (out->job->traces && made->location >= 0 && !made->is_auto_init &&
        !span_starts(made->callee, "llvm.fmuladd")) {
        trace(out, made);
    }
}
