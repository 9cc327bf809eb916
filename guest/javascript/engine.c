/* The module of a JavaScript game: QuickJS behind the module ABI. It is compiled once, and
 * `samerun build` adds each game's package to it as data (web/src/package.js gives the layout).
 * Requests are answered by the package's shim, the same script that answers them in a browser. */
#ifdef __wasm__

#include "events.h"
#include "heap.h"
#include "library.h"

#include "../wasm_exports.h"

#include <stdio.h>
#include <string.h>

#define PAGE_BYTES 65536u
/* A start with the largest setup is the longest request. */
#define MAX_REQUEST_BYTES (SR_MAX_SETUP_BYTES + 1024)
/* Of the module's 4 MiB of stack. It runs out before the sandbox's own does, so that too deep a
 * recursion is an exception with a line, and not a trap. */
#define SCRIPT_STACK_BYTES (3u << 20)
/* QuickJS polls once in 10,000 calls and loop turns. A browser would freeze visibly on this many in
 * one tick, and the sandbox reaches them before a board's limit on CPU time, which names no line.
 */
#define MAX_POLLS_PER_TICK 6000u
#define MAX_POLLS_TO_LOAD 50000u
/* Reference counts free nearly everything, so cycles are not looked for until the heap has this. */
#define FIRST_COLLECTION_BYTES (32u << 20)
/* Asks the shim something on behalf of a tool, in JSON. */
#define OP_TOOL 255

typedef struct span {
    uint32_t offset, size;
} span;

typedef struct package {
    uint32_t size;
    span description, shim, index;
} package;

extern char heap_base __asm__("__heap_base");

static JSContext *context;
static JSValue shim, reply_buffer;
static uint32_t polls, max_polls;
static uint8_t request[MAX_REQUEST_BYTES];
static char failure[1 + SR_MESSAGE_SIZE];

/* On wasm32 an sr_bytes is the two little-endian 32-bit numbers that the ABI asks for. */
static sr_bytes reply;

/* It starts on the first page that the linker left unused. */
static const package *find_package(void) {
    return (const package *)(((uintptr_t)&heap_base + PAGE_BYTES - 1) / PAGE_BYTES * PAGE_BYTES);
}

static sr_bytes package_bytes(span part) {
    return (sr_bytes){(const uint8_t *)find_package() + part.offset, part.size};
}

static sr_bytes bytes_of_arguments(JSValueConst *argv) {
    span part = {0};
    JS_ToUint32(context, &part.offset, argv[0]);
    JS_ToUint32(context, &part.size, argv[1]);
    return package_bytes(part);
}

/* Each script of a package is followed by a NUL, as QuickJS wants. */
static JSValue evaluate(sr_bytes script, const char *name) {
    return JS_Eval(context, (const char *)script.data, script.size, name, JS_EVAL_TYPE_GLOBAL);
}

typedef enum host_function {
    HOST_BYTES,
    HOST_TEXT,
    HOST_EVALUATE
} host_function;

/* Each takes an offset in the package and a size. */
static JSValue call_host(JSContext *unused, JSValueConst self, int argc, JSValueConst *argv,
                         int function) {
    (void)unused, (void)self, (void)argc;
    sr_bytes bytes = bytes_of_arguments(argv);
    if (function == HOST_BYTES) {
        return JS_NewArrayBufferCopy(context, bytes.data, bytes.size);
    }
    if (function == HOST_TEXT) {
        return JS_NewStringLen(context, (const char *)bytes.data, bytes.size);
    }
    const char *name = JS_ToCString(context, argv[2]);
    JSValue result = name ? evaluate(bytes, name) : JS_EXCEPTION;
    JS_FreeCString(context, name);
    return result;
}

/* Reads the step request that is being served. */
static JSValue read_events(JSContext *unused, JSValueConst self, int argc, JSValueConst *argv) {
    (void)unused, (void)self, (void)argc;
    uint32_t rate = 0;
    JS_ToUint32(context, &rate, argv[0]);
    return JS_NewString(context, events_of_step(request, sizeof request, rate));
}

static JSValue describe_events(JSContext *unused, JSValueConst self, int argc, JSValueConst *argv) {
    (void)unused, (void)self, (void)argc, (void)argv;
    return JS_NewString(context, events_describe());
}

static JSValue create_host(void) {
    static const JSCFunctionListEntry functions[] = {
        JS_CFUNC_DEF("readEvents", 1, read_events),
        JS_CFUNC_DEF("describeEvents", 0, describe_events),
        JS_CFUNC_MAGIC_DEF("bytes", 2, call_host, HOST_BYTES),
        JS_CFUNC_MAGIC_DEF("text", 2, call_host, HOST_TEXT),
        JS_CFUNC_MAGIC_DEF("evaluate", 3, call_host, HOST_EVALUATE)};
    sr_bytes index = package_bytes(find_package()->index);
    JSValue host = JS_NewObject(context);
    JS_SetPropertyFunctionList(context, host, functions, sizeof functions / sizeof *functions);
    JS_SetPropertyStr(context, host, "library", library_create(context));
    JS_SetPropertyStr(context, host, "index",
                      JS_ParseJSON(context, (const char *)index.data, index.size, "index"));
    return host;
}

static int must_interrupt(JSRuntime *runtime, void *user) {
    (void)runtime, (void)user;
    return ++polls > max_polls || heap_is_full();
}

/* Starts afresh: the shim's script gives a function, which takes the host and returns the shim. */
static bool start(void) {
    const package *found = find_package();
    heap_reset((uintptr_t)found + found->size);
    events_reset();
    reply_buffer = shim = JS_UNDEFINED;
    JSRuntime *runtime = JS_NewRuntime2(&heap_functions, NULL);
    JS_SetMaxStackSize(runtime, SCRIPT_STACK_BYTES);
    JS_SetGCThreshold(runtime, FIRST_COLLECTION_BYTES);
    JS_SetInterruptHandler(runtime, must_interrupt, NULL);
    context = JS_NewContext(runtime);
    JSValue boot = evaluate(package_bytes(found->shim), "samerun-shim");
    JSValue host = create_host();
    shim = JS_IsException(boot) ? boot : JS_Call(context, boot, JS_UNDEFINED, 1, &host);
    return !JS_IsException(shim);
}

static JSValue call_shim(const char *method, int argc, JSValue *argv) {
    JSValue function = JS_GetPropertyStr(context, shim, method);
    JSValue result = JS_Call(context, function, shim, argc, argv);
    JS_FreeValue(context, function);
    for (int i = 0; i < argc; i++) {
        JS_FreeValue(context, argv[i]);
    }
    return result;
}

static sr_bytes refuse(sr_status status, const char *message) {
    int size = snprintf(failure, sizeof failure, "%c%s", status, message);
    return (sr_bytes){(const uint8_t *)failure,
                      size < (int)sizeof failure ? (size_t)size : sizeof failure - 1};
}

#define TEXT_OF(number) #number
#define FULL_HEAP(mib) "the game's heap is full, at " TEXT_OF(mib) " MiB"

/* The shim finds the author's line in the exception's stack. */
static sr_bytes refuse_for_exception(void) {
    const char *cause = heap_is_full()      ? FULL_HEAP(HEAP_LIMIT_MIB)
                        : polls > max_polls ? "the game is in an endless loop"
                                            : "";
    JS_SetInterruptHandler(JS_GetRuntime(context), NULL, NULL);
    JSValue argv[] = {JS_GetException(context), JS_NewString(context, cause)};
    JSValue text = JS_IsException(shim) ? argv[0] : call_shim("explain", 2, argv);
    const char *message = JS_IsException(text) ? NULL : JS_ToCString(context, text);
    return refuse(SR_ERROR_TRAP, message ? message : *cause ? cause : "the game crashed");
}

static sr_bytes serve(int op, uint32_t request_size) {
    polls = 0;
    max_polls = op == SR_OP_STEP ? MAX_POLLS_PER_TICK : MAX_POLLS_TO_LOAD;
    if ((op == SR_OP_INIT || !context) && !start()) {
        return refuse_for_exception();
    }
    JS_FreeValue(context, reply_buffer);
    JSValue argv[] = {JS_NewInt32(context, op),
                      JS_NewArrayBufferCopy(context, request, request_size)};
    reply_buffer = call_shim("serve", 2, argv);
    size_t size = 0;
    bool answered = !JS_IsException(reply_buffer) && !heap_is_full();
    const uint8_t *bytes = answered ? JS_GetArrayBuffer(context, &size, reply_buffer) : NULL;
    return bytes ? (sr_bytes){bytes, size} : refuse_for_exception();
}

static const sr_bytes *answer(int op, uint32_t request_size) {
    if (request_size > sizeof request) {
        __builtin_trap();
    }
    /* The build has written the description down, so that asking for it runs no script. */
    reply =
        op == SR_OP_DESCRIBE ? package_bytes(find_package()->description) : serve(op, request_size);
    return &reply;
}

EXPORT("sr_request") uint8_t *sr_export_request(uint32_t size) {
    return size <= sizeof request ? request : NULL;
}

EXPORT_REQUIRED_OPS
EXPORT_OP(pilot, SR_OP_PILOT)
EXPORT_OP(tool, OP_TOOL)

#endif
