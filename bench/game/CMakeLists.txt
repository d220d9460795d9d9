target_sources(kineo-bench PRIVATE game.cpp)
