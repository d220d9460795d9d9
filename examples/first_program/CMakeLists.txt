cmake_minimum_required(VERSION 3.25)
project(first_program LANGUAGES CXX)

find_package(kineo REQUIRED COMPONENTS kineo sdl)

add_executable(first-program main.cpp)
target_link_libraries(first-program PRIVATE kineo::kineo kineo::sdl)
