find_package(Threads REQUIRED)
pkg_check_modules(COMMON REQUIRED IMPORTED_TARGET GLOBAL jansson libsodium)
samerun_app_library(common PkgConfig::COMMON Threads::Threads)
