target_sources(kineo_runtime PRIVATE controls.cpp player.cpp rebinding.cpp stepping.cpp)
