target_sources(kineo_kineo PRIVATE fit.cpp scene_player.cpp)
