target_sources(kineo_runtime PRIVATE
  asset.cpp asset_builder.cpp baking.cpp color.cpp diagnostics.cpp geometry.cpp memory_use.cpp merging.cpp
  text.cpp time.cpp validation.cpp)
target_sources(kineo_runtime PRIVATE properties.cpp)
target_sources(kineo_runtime PRIVATE ease.cpp)
target_sources(kineo_runtime PRIVATE pose.cpp)
