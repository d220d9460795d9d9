kineo_program(kineo-make-samples
  generator/coin.cpp generator/fields.cpp generator/hero.cpp generator/hero_parts.cpp generator/main.cpp
  generator/painter.cpp generator/sheet.cpp generator/slime.cpp)
target_link_libraries(kineo-make-samples PRIVATE kineo::image)
