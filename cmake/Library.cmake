# libsamerun, static and shared, and libsamerun-dev with pilots, cheats and call-site tracing.

# xxHash is used as a header alone, so the host's copy serves a cross build too.
find_path(XXHASH_INCLUDE_DIR xxhash.h PATHS /usr/include /usr/local/include CMAKE_FIND_ROOT_PATH_BOTH)
if(NOT XXHASH_INCLUDE_DIR)
  message(FATAL_ERROR "Samerun needs xxhash.h, 0.8 or later. Install xxHash (on Debian, "
                      "libxxhash-dev), or set XXHASH_INCLUDE_DIR to the folder that holds it.")
endif()
# A copy in a folder of its own: a cross compiler must not be shown the host's whole /usr/include.
set(SAMERUN_XXHASH_DIR ${samerun_BINARY_DIR}/xxhash CACHE INTERNAL "")
configure_file(${XXHASH_INCLUDE_DIR}/xxhash.h ${SAMERUN_XXHASH_DIR}/xxhash.h COPYONLY)

file(GLOB SAMERUN_SOURCES CONFIGURE_DEPENDS src/*/*.c)

function(samerun_library target kind)
  add_library(${target} ${kind} ${SAMERUN_SOURCES})
  target_include_directories(${target}
    PUBLIC $<BUILD_INTERFACE:${samerun_SOURCE_DIR}/include>
    PRIVATE ${samerun_SOURCE_DIR}/src)
  target_include_directories(${target} SYSTEM PRIVATE ${SAMERUN_XXHASH_DIR})
  set_target_properties(${target} PROPERTIES POSITION_INDEPENDENT_CODE ON C_VISIBILITY_PRESET hidden)
  if(NOT MSVC)
    target_compile_options(${target} PRIVATE -ffp-contract=off -ffunction-sections -fdata-sections)
    target_link_libraries(${target} PUBLIC m)
  endif()
  samerun_warnings(${target})
  # Another project builds only the kinds that it links.
  if(NOT SAMERUN_INSTALL)
    set_target_properties(${target} PROPERTIES EXCLUDE_FROM_ALL ON)
  endif()
endfunction()

samerun_library(samerun STATIC)
add_library(samerun::samerun ALIAS samerun)

samerun_library(samerun-dev STATIC)
target_compile_definitions(samerun-dev PUBLIC SR_DEV=1)
add_library(samerun::dev ALIAS samerun-dev)

samerun_library(samerun-shared SHARED)
target_compile_definitions(samerun-shared PRIVATE SR_SHARED)
# The ABI has only ever gained, so programs that were linked against 1.0 load this library too.
set_target_properties(samerun-shared PROPERTIES OUTPUT_NAME samerun VERSION ${samerun_VERSION}
                      SOVERSION 1)
if(WIN32)
  # samerun.dll with any compiler, and an import library that does not take the static one's name.
  set_target_properties(samerun-shared PROPERTIES PREFIX "" ARCHIVE_OUTPUT_NAME samerun-shared)
endif()
add_library(samerun::shared ALIAS samerun-shared)
