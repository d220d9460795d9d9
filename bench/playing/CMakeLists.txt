kineo_require(TBB)

target_sources(kineo-bench PRIVATE frame.cpp tick.cpp tween.cpp)
target_link_libraries(kineo-bench PRIVATE kineo::runtime TBB::tbb)
