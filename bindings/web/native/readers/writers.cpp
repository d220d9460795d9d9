// In place of the formats' writers, which the table of formats names and only `convert` calls.
#include "formats/achx/achx.hpp"
#include "formats/bank/bank.hpp"
#include "formats/godot/godot.hpp"
#include "formats/sheets/sheets.hpp"

namespace kineo {

constinit decltype(achx::xml_writers) achx::xml_writers{};
constinit decltype(achx::json_writers) achx::json_writers{};
constinit decltype(detail::bank::writers) detail::bank::writers{};
constinit decltype(detail::godot::writers) detail::godot::writers{};
constinit decltype(detail::sheets::json_writers) detail::sheets::json_writers{};
constinit decltype(detail::sheets::sparrow_writers) detail::sheets::sparrow_writers{};

}  // namespace kineo
