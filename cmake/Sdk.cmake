# The SDK: all that `samerun` needs beside itself to build and run games. app/common/sdk.h lists it.
# The target `sdk` is the part that building a game needs.

set(SAMERUN_SDK_DIR ${samerun_BINARY_DIR}/share/samerun)
add_custom_target(sdk ALL)

# samerun_sdk_copy(TARGET FROM folder TO folder FILES paths…)
# A target that keeps the SDK's folder TO a copy of the files, which are relative to FROM.
function(samerun_sdk_copy target)
  cmake_parse_arguments(ARG "" "FROM;TO" FILES ${ARGN})
  set(to ${SAMERUN_SDK_DIR}/${ARG_TO})
  # The copy of a file that is gone must go too, or it would still be compiled or served.
  foreach(file IN LISTS SAMERUN_COPIED_${target})
    if(NOT file IN_LIST ARG_FILES)
      file(REMOVE ${to}/${file})
    endif()
  endforeach()
  set(SAMERUN_COPIED_${target} ${ARG_FILES} CACHE INTERNAL "")

  set(copies)
  foreach(file IN LISTS ARG_FILES)
    add_custom_command(OUTPUT ${to}/${file} DEPENDS ${ARG_FROM}/${file} VERBATIM
      COMMAND ${CMAKE_COMMAND} -E copy ${ARG_FROM}/${file} ${to}/${file})
    list(APPEND copies ${to}/${file})
  endforeach()
  add_custom_target(${target} ALL DEPENDS ${copies})
endfunction()

file(GLOB_RECURSE files CONFIGURE_DEPENDS RELATIVE ${samerun_SOURCE_DIR} include/*.h src/*.[ch])
samerun_sdk_copy(sdk-sources FROM ${samerun_SOURCE_DIR} TO . FILES ${files})
configure_file(${SAMERUN_XXHASH_DIR}/xxhash.h ${SAMERUN_SDK_DIR}/src/xxhash.h COPYONLY)
add_dependencies(sdk sdk-sources)

# Modules and the sandbox never have sanitizers, so a build with them needs plain libraries too.
set(SAMERUN_PLAIN samerun)
if(SAMERUN_SANITIZE)
  set(SAMERUN_PLAIN samerun-plain)
  samerun_library(samerun-plain STATIC)
  samerun_library(samerun-plain-dev STATIC)
  target_compile_definitions(samerun-plain-dev PUBLIC SR_DEV=1)
  foreach(target samerun-plain samerun-plain-dev)
    target_compile_options(${target} PUBLIC -fno-sanitize=all)
    target_link_options(${target} PUBLIC -fno-sanitize=all)
  endforeach()
endif()

set(native ${SAMERUN_SDK_DIR}/lib/native)
configure_file(guest/module.map ${native}/module.map COPYONLY)
foreach(kind "" -dev)
  add_library(samerun-module${kind} STATIC guest/module.c guest/native.c guest/print.c)
  target_include_directories(samerun-module${kind} PRIVATE src)
  target_link_libraries(samerun-module${kind} PRIVATE ${SAMERUN_PLAIN}${kind})
  set_target_properties(samerun-module${kind} PROPERTIES ARCHIVE_OUTPUT_DIRECTORY ${native}
                        POSITION_INDEPENDENT_CODE ON C_VISIBILITY_PRESET hidden)
  samerun_warnings(samerun-module${kind})

  set(library ${native}/libsamerun${kind}.a)
  add_custom_command(OUTPUT ${library} DEPENDS ${SAMERUN_PLAIN}${kind} VERBATIM
    COMMAND ${CMAKE_COMMAND} -E copy $<TARGET_FILE:${SAMERUN_PLAIN}${kind}> ${library})
  add_custom_target(sdk-native${kind} DEPENDS ${library} samerun-module${kind})
  add_dependencies(sdk sdk-native${kind})
endforeach()

include(cmake/Wasm.cmake)

# samerun_game(FOLDER): the target game-NAME, which leaves the game's three files in build/games.
function(samerun_game folder)
  get_filename_component(name ${folder} NAME)
  samerun_add_modules(game-${name} ${folder} OUT ${samerun_BINARY_DIR}/games)
endfunction()

add_custom_target(games)
file(GLOB sources CONFIGURE_DEPENDS games/*/*.c games/*/samerun.json)
list(TRANSFORM sources REPLACE "/[^/]*$" "" OUTPUT_VARIABLE folders)
list(REMOVE_DUPLICATES folders)
foreach(folder IN LISTS folders)
  samerun_game(${folder})
  get_filename_component(name ${folder} NAME)
  add_dependencies(games game-${name})
endforeach()
