pkg_check_modules(MD REQUIRED IMPORTED_TARGET libmd) # SHA-1, for the handshake
pkg_check_modules(SODIUM REQUIRED IMPORTED_TARGET libsodium)
find_library(WSLAY_LIBRARY wslay)
if(NOT WSLAY_LIBRARY) # conda-forge has none
  samerun_debian_source(folder trixie wslay)
  file(GLOB sources ${folder}/lib/wslay_*.c)
  add_library(wslay STATIC ${sources})
  target_include_directories(wslay SYSTEM PUBLIC ${folder}/lib/includes)
  target_compile_definitions(wslay PUBLIC WSLAY_VERSION="1" PRIVATE HAVE_ARPA_INET_H)
  set(WSLAY_LIBRARY wslay)
endif()
samerun_app_library(websocket app_common PkgConfig::MD PkgConfig::SODIUM ${WSLAY_LIBRARY})
