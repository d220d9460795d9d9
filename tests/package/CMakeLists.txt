# A project outside kineo, which scripts/test-package builds. It asks for COMPONENTS: from the repository at GIT_URL if
# that is given, or else from an installed package.
cmake_minimum_required(VERSION 3.25)
project(game LANGUAGES CXX)

if(GIT_URL)
  include(FetchContent)
  set(KINEO_COMPONENTS ${COMPONENTS})
  FetchContent_Declare(kineo GIT_REPOSITORY ${GIT_URL} GIT_TAG main)
  FetchContent_MakeAvailable(kineo)
elseif(COMPONENTS)
  find_package(kineo 0.1 REQUIRED COMPONENTS ${COMPONENTS})
else()
  find_package(kineo 0.1 REQUIRED)
endif()

foreach(component runtime kineo sdl gl)
  if(TARGET kineo::${component})
    add_executable(uses-${component} ${component}.cpp)
    target_link_libraries(uses-${component} PRIVATE kineo::${component})
  endif()
endforeach()
