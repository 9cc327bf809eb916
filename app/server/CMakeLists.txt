pkg_check_modules(SERVER_LIBRARIES REQUIRED IMPORTED_TARGET
                  libevent libevent_pthreads libsodium sqlite3>=3.38 libpq)
samerun_app_library(server app_common app_loader PkgConfig::SERVER_LIBRARIES)
