target_sources(kineo_kineo PRIVATE scene_player.cpp)
