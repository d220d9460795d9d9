target_sources(kineo-bench PRIVATE tick.cpp tween.cpp)
target_link_libraries(kineo-bench PRIVATE kineo::runtime)
