target_sources(kineo_runtime PRIVATE
  asset.cpp asset_builder.cpp baking.cpp clip_keys.cpp color.cpp diagnostics.cpp ease.cpp geometry.cpp memory_use.cpp
  merging.cpp pose.cpp properties.cpp text.cpp time.cpp validation.cpp)
