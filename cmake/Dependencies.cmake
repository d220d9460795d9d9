# The third-party libraries. kineo_require (Require.cmake) finds or builds them, and Install.cmake tells a user of the
# installed kineo how to get those that are not linked as $<BUILD_INTERFACE:...>.
#
# kineo_dependency(PACKAGE TARGET ...)
# On the system:
#   FIND           further arguments of find_package. A PkgConfig:: target is found by its modules instead.
#   PKG_CONFIG     its pkg-config modules, or LIBS where it has none
#   DEBIAN         its development package
# From source:
#   GITHUB         its repository, or URL for addresses of its archive
#   TAG            the release, which must be the one that scripts/debian-sources gets from DEBIAN_SOURCE
#   USES           the packages that it needs; WINDOWS_LIBS are those of Windows
#   SET            variables, as NAME=VALUE, for its own CMake project or for CONFIGURE
#   CMAKE_TARGET   its target in its own CMake project, and MINGW_OPTIONS to add to that
# From source, without its own project, which would change the settings and the targets of the game's:
#   SOURCES        patterns of files, EXCEPT those that match a regular expression
#   INCLUDE        folders; DEFINE gives macros
#   CONFIGURE      pairs of a template and the header to make from it

macro(kineo_dependency package target)
  string(MAKE_C_IDENTIFIER ${target} key)
  cmake_parse_arguments(${key} "" "LIBS;DEBIAN;GITHUB;TAG;DEBIAN_SOURCE;CMAKE_TARGET;EXCEPT"
    "FIND;PKG_CONFIG;URL;USES;WINDOWS_LIBS;MINGW_OPTIONS;SET;SOURCES;INCLUDE;DEFINE;CONFIGURE" ${ARGN})
  set(${key}_PACKAGE ${package})
  set(kineo_target_of_${package} ${target})
  list(APPEND kineo_packages ${package})
endmacro()

kineo_dependency(hwy hwy::hwy FIND CONFIG PKG_CONFIG libhwy DEBIAN libhwy-dev
  GITHUB google/highway TAG 1.2.0 DEBIAN_SOURCE highway
  SOURCES hwy/*.cc EXCEPT _test INCLUDE .)

kineo_dependency(ZLIB ZLIB::ZLIB PKG_CONFIG zlib DEBIAN zlib1g-dev
  GITHUB madler/zlib TAG v1.3.1 DEBIAN_SOURCE zlib
  SOURCES *.c INCLUDE . DEFINE $<$<NOT:$<PLATFORM_ID:Windows>>:HAVE_UNISTD_H>)
kineo_dependency(PNG PNG::PNG PKG_CONFIG libpng DEBIAN libpng-dev
  GITHUB pnggroup/libpng TAG v1.6.48 DEBIAN_SOURCE libpng1.6 USES ZLIB
  SOURCES png*.c arm/*.c intel/*.c EXCEPT pngtest INCLUDE . DEFINE PNG_INTEL_SSE PNG_POWERPC_VSX_OPT=0
  CONFIGURE scripts/pnglibconf.h.prebuilt pnglibconf.h)
# It must be libjpeg-turbo, which can decode to RGBA. Its vector code is not built here, because that needs NASM.
kineo_dependency(JPEG JPEG::JPEG PKG_CONFIG libjpeg DEBIAN libjpeg-dev
  GITHUB libjpeg-turbo/libjpeg-turbo TAG 2.1.5 DEBIAN_SOURCE libjpeg-turbo
  SOURCES j*.c EXCEPT "ext|565|-tj|jcstest|jpegtran|jstdhuff" INCLUDE .
  CONFIGURE jconfig.h.in jconfig.h jconfigint.h.in jconfigint.h jversion.h.in jversion.h
  SET VERSION=2.1.5 LIBJPEG_TURBO_VERSION_NUMBER=2001005 JPEG_LIB_VERSION=62 BITS_IN_JSAMPLE=8 INLINE=inline
  SIZE_T=${CMAKE_SIZEOF_VOID_P} WITH_SIMD=0 MEM_SRCDST_SUPPORTED=1 C_ARITH_CODING_SUPPORTED=1 D_ARITH_CODING_SUPPORTED=1)
kineo_dependency(GIF GIF::GIF FIND 5.2 LIBS -lgif DEBIAN libgif-dev
  URL https://downloads.sourceforge.net/project/giflib/giflib-5.x/giflib-5.2.2.tar.gz
  https://downloads.sourceforge.net/project/giflib/giflib-5.2.2.tar.gz TAG 5.2.2 DEBIAN_SOURCE giflib
  SOURCES ?gif_lib.c gif_*.c gifalloc.c openbsd-reallocarray.c quantize.c INCLUDE .)
kineo_dependency(libwebp PkgConfig::kineo_webp PKG_CONFIG libwebpdemux libwebpmux libwebp DEBIAN libwebp-dev
  GITHUB webmproject/libwebp TAG v1.5.0 DEBIAN_SOURCE libwebp
  SOURCES src/*/*.c sharpyuv/*.c INCLUDE src . DEFINE WEBP_EXTERN=extern)
kineo_dependency(libzip PkgConfig::kineo_zip PKG_CONFIG libzip DEBIAN libzip-dev
  GITHUB nih-at/libzip TAG v1.11.3 DEBIAN_SOURCE libzip USES ZLIB WINDOWS_LIBS advapi32
  CMAKE_TARGET zip
  SET LIBZIP_DO_INSTALL=OFF BUILD_TOOLS=OFF BUILD_REGRESS=OFF BUILD_OSSFUZZ=OFF BUILD_EXAMPLES=OFF BUILD_DOC=OFF
  ENABLE_COMMONCRYPTO=OFF ENABLE_GNUTLS=OFF ENABLE_MBEDTLS=OFF ENABLE_OPENSSL=OFF ENABLE_WINDOWS_CRYPTO=OFF
  ENABLE_BZIP2=OFF ENABLE_LZMA=OFF ENABLE_ZSTD=OFF)
kineo_dependency(Stb Stb::Stb FIND MODULE
  GITHUB nothings/stb TAG 5c20573 DEBIAN_SOURCE libstb INCLUDE .)

kineo_dependency(FastFloat FastFloat::fast_float FIND CONFIG
  GITHUB fastfloat/fast_float TAG v8.0.0 DEBIAN_SOURCE fast-float INCLUDE include)
kineo_dependency(nlohmann_json nlohmann_json::nlohmann_json FIND 3.11 CONFIG
  GITHUB nlohmann/json TAG v3.11.3 DEBIAN_SOURCE nlohmann-json3 INCLUDE include)
kineo_dependency(pugixml pugixml::pugixml FIND 1.11 CONFIG PKG_CONFIG pugixml DEBIAN libpugixml-dev
  GITHUB zeux/pugixml TAG v1.14 DEBIAN_SOURCE pugixml SOURCES src/pugixml.cpp INCLUDE src)
# 3.0 or later. Naming a version to FIND would accept that minor version only.
kineo_dependency(simdjson simdjson::simdjson FIND CONFIG PKG_CONFIG simdjson DEBIAN libsimdjson-dev
  GITHUB simdjson/simdjson TAG v3.12.3 DEBIAN_SOURCE simdjson SOURCES src/simdjson.cpp INCLUDE include src)
kineo_dependency(utf8cpp utf8::cpp FIND MODULE
  GITHUB nemtrif/utfcpp TAG v4.0.5 DEBIAN_SOURCE utfcpp INCLUDE source)
kineo_dependency(utf8proc PkgConfig::kineo_utf8proc PKG_CONFIG libutf8proc DEBIAN libutf8proc-dev
  GITHUB JuliaStrings/utf8proc TAG v2.9.0 DEBIAN_SOURCE utf8proc SOURCES utf8proc.c INCLUDE . DEFINE UTF8PROC_STATIC)

# SDL is the game's own, and is never fetched.
kineo_dependency(SDL2 SDL2::SDL2 FIND CONFIG PKG_CONFIG sdl2 DEBIAN libsdl2-dev)
kineo_dependency(SDL3 SDL3::SDL3 FIND CONFIG PKG_CONFIG sdl3 DEBIAN libsdl3-dev)

# The command's.
kineo_dependency(CLI11 CLI11::CLI11 FIND CONFIG
  GITHUB CLIUtils/CLI11 TAG v2.4.1 DEBIAN_SOURCE cli11 INCLUDE include)
kineo_dependency(fmt fmt::fmt FIND CONFIG
  GITHUB fmtlib/fmt TAG 10.1.1 DEBIAN_SOURCE fmtlib SOURCES src/format.cc src/os.cc INCLUDE include)
# With stack-clash protection, MinGW's GCC 12 crashes on it. The other protections would need libssp.
kineo_dependency(TBB TBB::tbb FIND CONFIG
  GITHUB uxlfoundation/oneTBB TAG v2022.1.0 DEBIAN_SOURCE onetbb
  CMAKE_TARGET tbb MINGW_OPTIONS -fno-stack-clash-protection -fno-stack-protector -U_FORTIFY_SOURCE
  SET TBB_TEST=OFF TBB_STRICT=OFF TBB_INSTALL=OFF TBB_ENABLE_IPO=OFF TBBMALLOC_BUILD=OFF
  TBB_DISABLE_HWLOC_AUTOMATIC_SEARCH=ON)

# The tests'.
kineo_dependency(GTest GTest::gmock
  GITHUB google/googletest TAG v1.16.0 DEBIAN_SOURCE googletest
  CMAKE_TARGET gmock SET INSTALL_GTEST=OFF gtest_force_shared_crt=ON)
kineo_dependency(rapidcheck rapidcheck FIND CONFIG
  GITHUB emil-e/rapidcheck TAG a5724ea DEBIAN_SOURCE rapidcheck
  SOURCES src/*.cpp src/*/*.cpp src/*/*/*.cpp INCLUDE include extras/gtest/include)
