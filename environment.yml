# What building and running the programs needs, on any Linux and without root. See docs/install.md.
name: samerun
channels: [conda-forge, nodefaults]
dependencies:
  - binaryen
  - binutils
  - cairo
  - clang=19 # this, clangxx, compiler-rt, lld and llvm-tools are for `samerun check`
  - clangxx=19
  - cmake
  - compiler-rt=19
  - curl
  - esbuild
  - expat # this, freetype, xorg-xorgproto and zlib are named by cairo's pkg-config file
  - freetype
  - gcc
  - gxx
  - jansson
  - libevent
  - libmd
  - libmicrohttpd
  - libpng
  - libpq
  - libseccomp
  - libsodium
  - libsqlite
  - libutf8proc
  - lld=19
  - llvm-tools=19
  - make
  - nodejs
  - patch
  - pkg-config
  - sdl2
  - wabt
  - xorg-xorgproto
  - xxhash
  - xz
  - zig=0.15
  - zlib
variables:
  SAMERUN_WASM_CC: zig # conda-forge's clang has no C library for wasm
