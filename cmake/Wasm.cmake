# Compiles to wasm with clang, whichever compiler builds the rest. `samerun build` reads the same
# two files of flags. The link has no -O, with which clang would run any wasm-opt that it finds.

find_program(SAMERUN_CLANG clang REQUIRED)
find_program(SAMERUN_LLVM_AR llvm-ar REQUIRED)
set(SAMERUN_WASM_DIR ${SAMERUN_SDK_DIR}/lib/wasm)
configure_file(src/module/compile.flags ${SAMERUN_WASM_DIR}/compile.flags COPYONLY)
configure_file(src/module/link.flags ${SAMERUN_WASM_DIR}/link.flags COPYONLY)

# Sets `variable` to the objects of the further arguments, which are C files.
function(samerun_wasm_objects variable)
  set(objects)
  foreach(source IN LISTS ARGN)
    get_filename_component(source ${source} ABSOLUTE)
    file(RELATIVE_PATH name ${samerun_SOURCE_DIR} ${source})
    string(REPLACE / - name ${name})
    set(object ${CMAKE_CURRENT_BINARY_DIR}/wasm/${name}.o)
    add_custom_command(OUTPUT ${object} DEPFILE ${object}.d VERBATIM
      DEPENDS ${source} ${SAMERUN_WASM_DIR}/compile.flags
      COMMAND ${CMAKE_C_COMPILER_LAUNCHER} ${SAMERUN_CLANG} @${SAMERUN_WASM_DIR}/compile.flags
              -std=c11 -Wall -Wextra -Wconversion "$<IF:$<BOOL:${SAMERUN_WERROR}>,-Werror,-Wno-error>"
              -I${samerun_SOURCE_DIR}/include -I${samerun_SOURCE_DIR}/src
              -isystem ${SAMERUN_XXHASH_DIR} -MD -MF ${object}.d -c ${source} -o ${object})
    list(APPEND objects ${object})
  endforeach()
  file(MAKE_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR}/wasm)
  set(${variable} ${objects} PARENT_SCOPE)
endfunction()

function(samerun_wasm_archive name)
  samerun_wasm_objects(objects ${ARGN})
  set(archive ${SAMERUN_WASM_DIR}/${name})
  add_custom_command(OUTPUT ${archive} DEPENDS ${objects} VERBATIM
    COMMAND ${CMAKE_COMMAND} -E rm -f ${archive}
    COMMAND ${SAMERUN_LLVM_AR} qcsD ${archive} ${objects})
endfunction()

samerun_wasm_archive(libsamerun.a ${SAMERUN_SOURCES})
samerun_wasm_archive(libsamerun-module.a src/module/module.c src/module/wasm.c)
samerun_wasm_archive(libno-system.a src/module/no_system.c)
add_custom_target(sdk-wasm DEPENDS ${SAMERUN_WASM_DIR}/libsamerun.a
                  ${SAMERUN_WASM_DIR}/libsamerun-module.a ${SAMERUN_WASM_DIR}/libno-system.a)
add_dependencies(sdk sdk-wasm)

# samerun_wasm(TARGET OUTPUT file SOURCES files… [EXPORTS functions…])
# A module without imports, of the sources and what they need of the library. It exports its memory,
# the functions that have the attribute export_name, and EXPORTS.
function(samerun_wasm target)
  cmake_parse_arguments(ARG "" OUTPUT "SOURCES;EXPORTS" ${ARGN})
  samerun_wasm_objects(objects ${ARG_SOURCES})
  list(TRANSFORM ARG_EXPORTS PREPEND -Wl,--export=)
  get_filename_component(folder ${ARG_OUTPUT} DIRECTORY)
  file(MAKE_DIRECTORY ${folder})
  set(library ${SAMERUN_WASM_DIR}/libsamerun.a)
  set(stand_ins ${SAMERUN_WASM_DIR}/libno-system.a)
  add_custom_command(OUTPUT ${ARG_OUTPUT} VERBATIM
    DEPENDS ${objects} ${library} ${stand_ins} ${SAMERUN_WASM_DIR}/link.flags
    COMMAND ${SAMERUN_CLANG} @${SAMERUN_WASM_DIR}/link.flags ${ARG_EXPORTS} ${objects} ${library}
            -Wl,--whole-archive ${stand_ins} -Wl,--no-whole-archive -o ${ARG_OUTPUT})
  add_custom_target(${target} ALL DEPENDS ${ARG_OUTPUT})
  add_dependencies(${target} sdk-wasm)
endfunction()
