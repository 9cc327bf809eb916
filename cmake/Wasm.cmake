# Compiles to wasm with clang or zig, whichever compiler builds the rest. `samerun build` chooses in
# the same way, and reads the same files of flags. The link has no -O, with which clang would run any
# wasm-opt that it finds.

set(SAMERUN_WASM_DIR ${SAMERUN_SDK_DIR}/lib/wasm)
foreach(file compile.flags link.flags link-zig.flags zig-cc)
  configure_file(guest/${file} ${SAMERUN_WASM_DIR}/${file} COPYONLY)
endforeach()

set(compilers $ENV{SAMERUN_WASM_CC})
if(NOT compilers)
  set(compilers clang zig)
endif()
find_program(SAMERUN_CLANG NAMES ${compilers} REQUIRED)
if(SAMERUN_CLANG MATCHES "/zig$")
  set(SAMERUN_CLANG ${SAMERUN_WASM_DIR}/zig-cc)
  set(SAMERUN_LLVM_AR ${samerun_SOURCE_DIR}/guest/zig-ar)
else()
  find_program(SAMERUN_LLVM_AR llvm-ar REQUIRED)
endif()

# Sets `variable` to the objects of the further arguments, which are C files. After DEV they are a
# development build's, and those after FLAGS are for the compiler.
function(samerun_wasm_objects variable)
  cmake_parse_arguments(ARG DEV "" FLAGS ${ARGN})
  set(objects)
  foreach(source IN LISTS ARG_UNPARSED_ARGUMENTS)
    get_filename_component(source ${source} ABSOLUTE)
    file(RELATIVE_PATH name ${samerun_SOURCE_DIR} ${source})
    string(REPLACE / - name ${name})
    if(ARG_DEV)
      string(APPEND name -dev)
    endif()
    set(object ${CMAKE_CURRENT_BINARY_DIR}/wasm/${name}.o)
    add_custom_command(OUTPUT ${object} DEPFILE ${object}.d VERBATIM
      DEPENDS ${source} ${SAMERUN_WASM_DIR}/compile.flags
      COMMAND ${CMAKE_C_COMPILER_LAUNCHER} ${SAMERUN_CLANG} @${SAMERUN_WASM_DIR}/compile.flags
              -std=c11 -Wall -Wextra -Wconversion "$<IF:$<BOOL:${SAMERUN_WERROR}>,-Werror,-Wno-error>"
              -DSR_DEV=$<BOOL:${ARG_DEV}> -I${samerun_SOURCE_DIR}/include -I${samerun_SOURCE_DIR}/src
              ${ARG_FLAGS} -isystem ${SAMERUN_XXHASH_DIR} -MD -MF ${object}.d -c ${source} -o ${object})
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

# What replaces part of the C library comes before whatever would bring that part in.
set(glue guest/pack.c guest/module.c guest/wasm.c)
samerun_wasm_archive(libsamerun.a ${SAMERUN_SOURCES})
samerun_wasm_archive(libsamerun-dev.a DEV ${SAMERUN_SOURCES})
samerun_wasm_archive(libsamerun-module.a ${glue})
samerun_wasm_archive(libsamerun-module-dev.a DEV ${glue} guest/printed.c)
samerun_wasm_archive(libsystem.a guest/files.c guest/system.c guest/tree.c)
samerun_wasm_archive(libno-system.a guest/no_system.c)
set(archives samerun samerun-dev samerun-module samerun-module-dev system no-system)
list(TRANSFORM archives REPLACE ".+" "${SAMERUN_WASM_DIR}/lib\\0.a")
add_custom_target(sdk-wasm DEPENDS ${archives})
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
