# Asks vcpkg for the features of vcpkg.json that the build options need. vcpkg installs them during project().

if(KINEO_BUILD_TESTS)
  list(APPEND VCPKG_MANIFEST_FEATURES tests)
endif()
if(KINEO_BUILD_VIEWER)
  list(APPEND VCPKG_MANIFEST_FEATURES viewer)
endif()
if(KINEO_BUILD_BENCHMARKS)
  list(APPEND VCPKG_MANIFEST_FEATURES benchmarks)
endif()
if("sdl" IN_LIST KINEO_COMPONENTS)
  list(APPEND VCPKG_MANIFEST_FEATURES sdl)
endif()
