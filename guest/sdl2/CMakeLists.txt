# The SDK's part for "kind": "sdl2": SDL's libraries, headers and licences, and Samerun's drivers.

set(folder ${SAMERUN_SDK_DIR}/sdl2)
set(source ${CMAKE_CURRENT_BINARY_DIR}/sdl-source)
set(script ${samerun_SOURCE_DIR}/scripts/build-sdl2)
add_custom_command(OUTPUT ${folder}/libSDL2.a VERBATIM
  DEPENDS ${script} ../compile.flags libraries.mk SDL_config.h freetype_modules.h posix/setjmp.h
  COMMAND ${CMAKE_COMMAND} -E env LAUNCHER=${CMAKE_C_COMPILER_LAUNCHER} CLANG=${SAMERUN_CLANG} LLVM_AR=${SAMERUN_LLVM_AR}
          ${script} ${folder} ${source})
add_custom_target(sdk-sdl2-libraries DEPENDS ${folder}/libSDL2.a)

file(GLOB_RECURSE headers CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} posix/*.h)
samerun_sdk_copy(sdk-sdl2-headers FROM ${CMAKE_CURRENT_SOURCE_DIR} TO sdl2 FILES ${headers})

file(GLOB drivers CONFIGURE_DEPENDS *.c)
samerun_wasm_archive(libsamerun-sdl2.a ${drivers} ../printed.c
  FLAGS -std=gnu11 -D_GNU_SOURCE -DSR_PROGRAM -DSDL_HAVE_YUV=0 -DDYNAPI_NEEDS_DLOPEN
        -I${CMAKE_CURRENT_SOURCE_DIR}/..
        -isystem${folder}/include/SDL2 -isystem${source} -I${CMAKE_CURRENT_SOURCE_DIR}/posix)
add_custom_target(sdk-sdl2 ALL DEPENDS ${SAMERUN_WASM_DIR}/libsamerun-sdl2.a)
add_dependencies(sdk-sdl2 sdk sdk-sdl2-libraries sdk-sdl2-headers)
