cmake_minimum_required(VERSION 3.25)
project(c_sdl LANGUAGES C)

find_package(kineo REQUIRED COMPONENTS c)
find_package(SDL2 CONFIG REQUIRED)

add_executable(c-sdl main.c)
target_link_libraries(c-sdl PRIVATE kineo::c SDL2::SDL2)
