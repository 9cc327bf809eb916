# What the npm package needs to build a JavaScript game without a compiler: engine.wasm, which is
# QuickJS behind the module ABI, and browser.wasm, which gives a browser the engine's `Math` and its
# reader of input.

set(folder ${SAMERUN_SDK_DIR}/web/engine)
set(quickjs ${CMAKE_CURRENT_BINARY_DIR}/quickjs)
set(script ${samerun_SOURCE_DIR}/scripts/build-quickjs)
file(MAKE_DIRECTORY ${folder})
add_custom_command(OUTPUT ${quickjs}/libquickjs.a DEPENDS ${script} ../compile.flags VERBATIM
  COMMAND ${CMAKE_COMMAND} -E env CLANG=${SAMERUN_CLANG} LLVM_AR=${SAMERUN_LLVM_AR} ${script} ${quickjs}
  COMMAND ${CMAKE_COMMAND} -E copy ${quickjs}/LICENSE ${folder}/LICENSE-QuickJS)

set(objects)
foreach(name engine events heap library)
  set(object ${CMAKE_CURRENT_BINARY_DIR}/${name}.o)
  add_custom_command(OUTPUT ${object} DEPFILE ${object}.d VERBATIM
    DEPENDS ${name}.c ${quickjs}/libquickjs.a
    COMMAND ${CMAKE_C_COMPILER_LAUNCHER} ${SAMERUN_CLANG} @${SAMERUN_WASM_DIR}/compile.flags
            -std=gnu11 -Wall -Wextra -Wconversion "$<IF:$<BOOL:${SAMERUN_WERROR}>,-Werror,-Wno-error>"
            -fno-builtin-malloc -isystem ${quickjs} -I${samerun_SOURCE_DIR}/include
            -I${samerun_SOURCE_DIR}/src -MD -MF ${object}.d -c ${CMAKE_CURRENT_SOURCE_DIR}/${name}.c
            -o ${object})
  list(APPEND objects ${object})
endforeach()

set(link ${SAMERUN_CLANG} @${SAMERUN_WASM_DIR}/link.flags)
set(library ${SAMERUN_WASM_DIR}/libsamerun.a)
set(stand_ins ${SAMERUN_WASM_DIR}/libno-system.a)
# The engine needs no wasm_settle. QuickJS keeps one NaN and limits its own recursion, and no browser
# runs it, so its stack can be as deep as a browser's own engine allows a script.
add_custom_command(OUTPUT ${folder}/engine.wasm VERBATIM
  DEPENDS ${objects} ${library} ${stand_ins}
  COMMAND ${link} ${objects} ${quickjs}/libquickjs.a ${library}
          -Wl,--whole-archive ${stand_ins} -Wl,--no-whole-archive
          -Wl,-z,stack-size=4194304 -o ${folder}/engine.wasm)

set(SAMERUN_LIBM acos acosh asin asinh atan atan2 atanh cbrt cos cosh exp expm1 hypot log log10
    log1p log2 pow sin sinh tan tanh CACHE INTERNAL "What web/src/math.js puts over Math")
set(exports ${SAMERUN_LIBM} events_describe events_of_step malloc)
set(events ${CMAKE_CURRENT_BINARY_DIR}/events.o)
list(TRANSFORM exports PREPEND -Wl,--export=)
add_custom_command(OUTPUT ${folder}/browser.wasm VERBATIM DEPENDS ${events} ${library}
  COMMAND ${link} -Wl,-z,stack-size=16384 ${exports} ${events} ${library} -o ${folder}/browser.wasm)

add_custom_target(javascript-engine ALL DEPENDS ${folder}/engine.wasm ${folder}/browser.wasm)
add_dependencies(javascript-engine sdk-wasm)
