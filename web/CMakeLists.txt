# The SDK's web folder: the pages, the package's modules and samerun.wasm.

file(GLOB_RECURSE files CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} pages/* src/*)
samerun_sdk_copy(web FROM ${CMAKE_CURRENT_SOURCE_DIR} TO web
                 FILES ${files} index.html play.html board.html watch.html site.json package.json)

file(GLOB sources CONFIGURE_DEPENDS wasm/*.c)
file(STRINGS wasm/exports.txt exports REGEX "^[a-z]")
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS wasm/exports.txt)
samerun_wasm(web-wasm OUTPUT ${SAMERUN_SDK_DIR}/web/samerun.wasm SOURCES ${sources}
             EXPORTS ${exports})
add_dependencies(web web-wasm)
