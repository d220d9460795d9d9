kineo_test(pack LIBRARIES kineo::kineo)
target_compile_definitions(pack_tests PRIVATE KINEO_KEPT_PACKS="${CMAKE_CURRENT_SOURCE_DIR}")

kineo_program(play-pack play_pack.cpp)
target_link_libraries(play-pack PRIVATE kineo::runtime)
add_test(NAME pack.plays_with_the_runtime_alone COMMAND play-pack ${CMAKE_CURRENT_SOURCE_DIR}/version-1.kineo)
