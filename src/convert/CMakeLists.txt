target_sources(kineo_kineo PRIVATE arrange.cpp chain_paths.cpp convert.cpp destination.cpp draw_frames.cpp repack.cpp)
