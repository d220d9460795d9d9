find_package(hwy CONFIG REQUIRED)

kineo_library(runtime model play tween graph skeleton draw world pack)
target_link_libraries(kineo_runtime PRIVATE hwy::hwy)

if("image" IN_LIST kineo_components)
  find_package(GIF 5.1 REQUIRED)
  find_package(JPEG REQUIRED) # It must be libjpeg-turbo, which can decode to RGBA.
  find_package(PkgConfig REQUIRED)
  find_package(PNG REQUIRED)
  find_package(Stb MODULE REQUIRED)
  pkg_check_modules(kineo_webp REQUIRED IMPORTED_TARGET libwebp libwebpmux)
  pkg_check_modules(kineo_zip REQUIRED IMPORTED_TARGET libzip)

  kineo_library(image io image)
  target_link_libraries(kineo_image
    PUBLIC kineo::runtime
    PRIVATE PNG::PNG JPEG::JPEG GIF::GIF PkgConfig::kineo_webp PkgConfig::kineo_zip $<BUILD_INTERFACE:Stb::Stb>)
endif()

if("formats" IN_LIST kineo_components)
  find_package(nlohmann_json 3.11 CONFIG REQUIRED)
  find_package(pugixml 1.11 CONFIG REQUIRED)
  find_package(simdjson CONFIG REQUIRED) # 3.0 or later. Naming a version would accept that minor version only.
  find_package(utf8cpp MODULE REQUIRED)
  find_package(ZLIB REQUIRED)
  pkg_check_modules(kineo_utf8proc REQUIRED IMPORTED_TARGET libutf8proc)

  kineo_library(formats parse formats load library)
  target_link_libraries(kineo_formats
    PUBLIC kineo::runtime kineo::image
    PRIVATE pugixml::pugixml simdjson::simdjson PkgConfig::kineo_utf8proc ZLIB::ZLIB
    $<BUILD_INTERFACE:nlohmann_json::nlohmann_json> $<BUILD_INTERFACE:utf8::cpp>)
  if(NOT KINEO_SPINE)
    get_target_property(sources kineo_formats SOURCES)
    list(FILTER sources EXCLUDE REGEX "/formats/spine/[^/]*$")
    set_target_properties(kineo_formats PROPERTIES SOURCES "${sources}")
    target_compile_definitions(kineo_formats PRIVATE KINEO_NO_SPINE)
  endif()
endif()

if("raster" IN_LIST kineo_components)
  kineo_library(raster render/cpu)
  target_link_libraries(kineo_raster PUBLIC kineo::runtime kineo::image PRIVATE hwy::hwy)
  # Loops that clamp or take roots vectorise only without errno and floating-point traps. No result changes.
  if(CMAKE_CXX_COMPILER_ID MATCHES "GNU|Clang")
    target_compile_options(kineo_raster PRIVATE -fno-math-errno -fno-trapping-math)
  endif()
endif()

if("kineo" IN_LIST kineo_components)
  kineo_library(kineo scene convert)
  target_link_libraries(kineo_kineo PUBLIC kineo::runtime kineo::image kineo::formats kineo::raster)
endif()

if("c" IN_LIST kineo_components)
  add_subdirectory(capi)
endif()

if("gl" IN_LIST kineo_components)
  kineo_library(gl render/gl)
  target_link_libraries(kineo_gl PUBLIC kineo::raster)
endif()

if("sdl" IN_LIST kineo_components)
  add_subdirectory(render/sdl)
endif()
