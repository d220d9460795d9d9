find_package(PNG REQUIRED)
find_package(JPEG REQUIRED) # libjpeg-turbo's, which decodes to RGBA.
find_package(GIF 5.1 REQUIRED)
find_package(Stb MODULE REQUIRED)
find_package(PkgConfig REQUIRED)
pkg_check_modules(kineo_webp REQUIRED IMPORTED_TARGET libwebp libwebpmux)

kineo_library(image
  bmp.cpp gif.cpp jpeg.cpp movie.cpp numbered_pngs.cpp orientation.cpp paced_movie.cpp pack.cpp palette.cpp
  image_file.cpp png.cpp tga.cpp webp.cpp)
target_link_libraries(kineo_image
  PUBLIC kineo::runtime
  PRIVATE PNG::PNG JPEG::JPEG GIF::GIF PkgConfig::kineo_webp $<BUILD_INTERFACE:Stb::Stb>)
