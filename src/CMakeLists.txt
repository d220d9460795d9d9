kineo_require(hwy)
kineo_library(runtime model play tween graph skeleton draw world pack)
target_link_libraries(kineo_runtime PRIVATE hwy::hwy)

if("image" IN_LIST kineo_components)
  kineo_require(ZLIB PNG JPEG GIF libwebp libzip Stb)
  kineo_library(image io image)
  target_link_libraries(kineo_image
    PUBLIC kineo::runtime
    PRIVATE PNG::PNG JPEG::JPEG GIF::GIF PkgConfig::kineo_webp PkgConfig::kineo_zip ZLIB::ZLIB
    $<BUILD_INTERFACE:Stb::Stb>)
endif()

if("formats" IN_LIST kineo_components)
  kineo_require(FastFloat nlohmann_json pugixml simdjson utf8cpp utf8proc)
  kineo_library(formats parse formats load library)
  target_link_libraries(kineo_formats
    PUBLIC kineo::runtime kineo::image
    PRIVATE pugixml::pugixml simdjson::simdjson PkgConfig::kineo_utf8proc ZLIB::ZLIB
    $<BUILD_INTERFACE:nlohmann_json::nlohmann_json> $<BUILD_INTERFACE:utf8::cpp>
    $<BUILD_INTERFACE:FastFloat::fast_float>)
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
