# Compiler options and helpers that every folder shares.

if(SAMERUN_SANITIZE)
  add_compile_definitions(XXH_NO_INLINE_HINTS=1) # gcc cannot follow them at -Og
  add_compile_options(-Og -g1 -fsanitize=address,undefined -fno-sanitize-recover=all
                      -fno-omit-frame-pointer)
  add_link_options(-fsanitize=address,undefined)
endif()
if(SAMERUN_FUZZ)
  add_compile_options(-fsanitize=fuzzer-no-link)
endif()

# The warnings that product source is held to.
function(samerun_warnings target)
  if(MSVC)
    target_compile_options(${target} PRIVATE /W3)
  else()
    target_compile_options(${target} PRIVATE -Wall -Wextra -Wconversion -Wshadow
                           $<$<BOOL:${SAMERUN_WERROR}>:-Werror>)
  endif()
endfunction()

# Adds each folder below `parent` that has a CMakeLists.txt.
function(samerun_add_folders parent)
  file(GLOB lists CONFIGURE_DEPENDS ${parent}/*/CMakeLists.txt)
  foreach(list IN LISTS lists)
    get_filename_component(folder ${list} DIRECTORY)
    add_subdirectory(${folder})
  endforeach()
endfunction()

# A folder of app/ as the static library app_NAME, made of all its C files and linked with the
# further arguments. Its headers are included as "NAME/file.h". A folder below it that has its own
# CMakeLists.txt is a program, and is left out.
function(samerun_app_library name)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} *.c)
  file(GLOB programs RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} */CMakeLists.txt)
  foreach(program IN LISTS programs)
    get_filename_component(folder ${program} DIRECTORY)
    list(FILTER sources EXCLUDE REGEX "^${folder}/")
  endforeach()
  add_library(app_${name} STATIC ${sources})
  target_include_directories(app_${name} PUBLIC ${samerun_SOURCE_DIR}/app ${samerun_SOURCE_DIR}/src)
  target_compile_definitions(app_${name} PUBLIC _GNU_SOURCE)
  target_link_libraries(app_${name} PUBLIC samerun ${ARGN})
  samerun_warnings(app_${name})
endfunction()

# Sets `variable` to the folder of a Debian source package, for a library that the system lacks.
function(samerun_debian_source variable release package)
  execute_process(COMMAND ${samerun_SOURCE_DIR}/scripts/debian-source ${release} ${package}
                  OUTPUT_VARIABLE folder OUTPUT_STRIP_TRAILING_WHITESPACE COMMAND_ERROR_IS_FATAL ANY)
  set(${variable} ${folder} PARENT_SCOPE)
endfunction()
