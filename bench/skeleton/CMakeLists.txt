kineo_require(TBB)

target_sources(kineo-bench PRIVATE skeleton.cpp)
target_link_libraries(kineo-bench PRIVATE kineo::formats TBB::tbb)
