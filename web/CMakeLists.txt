# The SDK's web folder: the pages, the package's modules and samerun.wasm.

file(GLOB_RECURSE files CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} pages/* src/* cli/* starter/*)
samerun_sdk_copy(web-copies FROM ${CMAKE_CURRENT_SOURCE_DIR} TO web
                 FILES ${files} index.html play.html board.html watch.html site.json package.json
                       match.html matches.html me.html operator.html global.d.ts README.md)

file(GLOB sources CONFIGURE_DEPENDS wasm/*.c)
file(STRINGS wasm/exports.txt exports REGEX "^[a-z]")
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS wasm/exports.txt)
samerun_wasm(web-wasm OUTPUT ${SAMERUN_SDK_DIR}/web/samerun.wasm SOURCES ${sources}
             EXPORTS ${exports} ${SAMERUN_LIBM})

# samerun.wasm as a module that any bundler can carry, and the program of a JavaScript game's frame
# as one that holds its text: a frame without an origin could not load it from a plain web host.
find_program(SAMERUN_ESBUILD esbuild REQUIRED)
set(web ${SAMERUN_SDK_DIR}/web)
set(bundle ${SAMERUN_ESBUILD} --bundle --log-level=warning)
list(FILTER files INCLUDE REGEX ^src/)
list(TRANSFORM files PREPEND ${web}/)
add_custom_command(OUTPUT ${web}/samerun.wasm.js ${web}/frame.js VERBATIM
  DEPENDS ${web}/samerun.wasm ${files}
  COMMAND ${bundle} ${web}/samerun.wasm --loader:.wasm=binary --format=esm
          --outfile=${web}/samerun.wasm.js
  COMMAND ${bundle} ${web}/src/frame/inside/main.js --minify-whitespace --outfile=frame.txt
  COMMAND ${bundle} frame.txt --format=esm --outfile=${web}/frame.js)
add_custom_target(web-bundles ALL DEPENDS ${web}/samerun.wasm.js ${web}/frame.js)
add_dependencies(web-bundles web-copies web-wasm)
add_custom_target(web)
add_dependencies(web web-bundles javascript-engine)
