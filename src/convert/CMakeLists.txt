target_sources(kineo_kineo PRIVATE convert.cpp destination.cpp repack.cpp)
